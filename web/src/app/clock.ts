import { tzOffset } from "@date-fns/tz/tzOffset";
import { type Day, dateOf } from "./day";

export const hour = 3_600_000;

/** How far a zone's clocks are ahead of UTC. A zone that is too new for the browser counts as UTC. */
const offsetAt = (instant: number, timeZone: string) => (tzOffset(timeZone, new Date(instant)) || 0) * 60_000;

type Days = { timeZone: string; dayStartHour: number };

/** The instant at which the clocks first show the day's starting hour, or jump past it. */
export function dayStart(day: Day, { timeZone, dayStartHour }: Days) {
  const wall = dateOf(day).getTime() + dayStartHour * hour;
  const byOldOffset = wall - offsetAt(wall - 24 * hour, timeZone);
  const byNewOffset = wall - offsetAt(byOldOffset, timeZone);
  return byNewOffset + offsetAt(byNewOffset, timeZone) === wall ? byNewOffset : byOldOffset;
}

/** What the clocks show so many milliseconds into a day. It is no plain sum on the days when they change. */
export function clockTime(day: Day, elapsed: number, days: Days) {
  const instant = dayStart(day, days) + elapsed;
  return instant + offsetAt(instant, days.timeZone);
}

/** The date that an instant falls on. */
export function dayAt(instant: number, { timeZone, dayStartHour }: Days): Day {
  return new Date(instant + offsetAt(instant, timeZone) - dayStartHour * hour).toISOString().slice(0, 10);
}
