import { UTCDate } from "@date-fns/utc";
import { addDays, addMonths, differenceInCalendarDays, formatISO, getISODay } from "date-fns";

/** A date of the program, `YYYY-MM-DD`. Days sort as text, and are reckoned in UTC so that no zone can shift them. */
export type Day = string;

/** Both ends are included. */
export type Range = { from: Day; to: Day };

export const firstDay: Day = "1970-01-01";

export const dateOf = (day: Day) => new UTCDate(day);

const dayOf = (date: UTCDate): Day => formatISO(date, { representation: "date" });

export const plusDays = (day: Day, days: number) => dayOf(addDays(dateOf(day), days));

export const plusMonths = (day: Day, months: number) => dayOf(addMonths(dateOf(day), months));

export const earlier = (a: Day, b: Day) => (a < b ? a : b);

export const later = (a: Day, b: Day) => (a > b ? a : b);

export const monthStart = (day: Day): Day => `${day.slice(0, 7)}-01`;

export const weekdays = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"] as const;

export type Weekday = (typeof weekdays)[number];

/** The day's place, 0 to 6, in a week that begins on `weekStart`. */
export const weekday = (day: Day, weekStart: Weekday = "MONDAY") =>
  (getISODay(dateOf(day)) + 6 - weekdays.indexOf(weekStart)) % 7;

export const startOfWeek = (day: Day, weekStart: Weekday = "MONDAY") => plusDays(day, -weekday(day, weekStart));

/** A range, widened to the whole weeks or months that it touches. */
export function wholePeriods({ from, to }: Range, unit: "DAY" | "WEEK" | "MONTH", weekStart: Weekday): Range {
  if (unit === "WEEK") return { from: startOfWeek(from, weekStart), to: plusDays(startOfWeek(to, weekStart), 6) };
  if (unit === "MONTH") return { from: monthStart(from), to: plusDays(plusMonths(monthStart(to), 1), -1) };
  return { from, to };
}

export const lastDays = (days: number, to: Day): Range => ({ from: plusDays(to, 1 - days), to });

export const daysIn = ({ from, to }: Range) => differenceInCalendarDays(dateOf(to), dateOf(from)) + 1;

export function isDay(text: string | null): text is Day {
  return text !== null && text >= firstDay && new Date(text).toJSON() === `${text}T00:00:00.000Z`;
}
