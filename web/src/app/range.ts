import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { type Day, daysIn, earlier, isDay, lastDays, later, monthStart, plusDays, plusMonths, type Range } from "./day";
import { useProgram } from "./session";
import { useView } from "./view";

const CoverageQuery = graphql(`
  query Coverage($program: ID!) {
    analytics(program: $program) { activeSpan { from to } totalsFrom }
  }
`);

/** The dates that the program has figures for. */
export const useCoverage = () => useApi(CoverageQuery, { program: useProgram().id });

/** The most days that the API takes in one range. */
export const longestRange = 3660;

/** As much of the end of a range as the API takes. */
export const withinLimit = ({ from, to }: Range): Range => ({ from: later(from, lastDays(longestRange, to).from), to });

const presets = {
  "7d": (today) => lastDays(7, today),
  "30d": (today) => lastDays(30, today),
  "90d": (today) => lastDays(90, today),
  month: (today) => ({ from: monthStart(today), to: today }),
  lastMonth: (today) => ({ from: monthStart(plusMonths(today, -1)), to: plusDays(monthStart(today), -1) }),
  "12m": (today) => ({ from: monthStart(plusMonths(today, -11)), to: today }),
  // Users east of the program may have checked in on its tomorrow.
  all: (today, span) => ({ from: earlier(span?.from ?? today, today), to: earlier(span?.to ?? today, today) }),
} satisfies Record<string, (today: Day, span?: Range | null) => Range>;

export type Preset = keyof typeof presets;

export const presetNames = Object.keys(presets) as Preset[];

/** `refused` says that the link asks for a range that cannot be shown, and `cut` that only its end can. */
export type ChosenRange = { range: Range; preset?: Preset; refused?: boolean; cut: boolean };

const fitted = (range: Range) => ({ range: withinLimit(range), cut: daysIn(range) > longestRange });

/**
 * The range in the URL: two dates, or a preset that follows the server's today. It never reaches past today. "All time"
 * is `allTime`, or else runs from the first check-in to the last.
 */
export function useRange(usual: Preset, allTime?: Range): ChosenRange {
  const { today } = useProgram();
  const span = useCoverage().data?.analytics.activeSpan;
  const view = useView();
  const from = view.get("from");
  const to = view.get("to");
  if (isDay(from) && isDay(to) && from <= earlier(to, today)) return fitted({ from, to: earlier(to, today) });

  const named = view.oneOf("range", presetNames);
  const preset = named ?? usual;
  const refused = from !== null || to !== null || (!named && view.get("range") !== null);
  return { ...fitted(presets[preset](today, allTime ?? span)), preset, refused };
}
