import type { Day } from "@/app/day";

// JavaScript reads a bare date as midnight in UTC, so dates are reckoned and written in UTC.

export const formatDate = (date: Day | number, locale: string, options: Intl.DateTimeFormatOptions) =>
  new Date(date).toLocaleString(locale, { ...options, timeZone: "UTC" });

/** An instant is written by the device's own zone, which is the clock that the user will look at. */
export const formatInstant = (instant: number, locale: string) =>
  new Date(instant).toLocaleString(locale, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** The first day of the month that is `months` after the day's own. */
export function monthStart(day: Day, months = 0): Day {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + months, 1);
  return date.toISOString().slice(0, 10);
}
