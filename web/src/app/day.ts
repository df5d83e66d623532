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

export const monthStart = (day: Day): Day => `${day.slice(0, 7)}-01`;

/** 0 for Monday to 6 for Sunday. */
export const weekday = (day: Day) => getISODay(dateOf(day)) - 1;

export const weekStart = (day: Day) => plusDays(day, -weekday(day));

export const lastDays = (days: number, to: Day): Range => ({ from: plusDays(to, 1 - days), to });

export const daysIn = ({ from, to }: Range) => differenceInCalendarDays(dateOf(to), dateOf(from)) + 1;

export function isDay(text: string | null): text is Day {
  return text !== null && text >= firstDay && new Date(text).toJSON() === `${text}T00:00:00.000Z`;
}
