import { type Day, earlier, isDay, lastDays, monthStart, plusDays, plusMonths, type Range } from "./day";
import { useProgram } from "./session";
import { useView } from "./view";

const presets = {
  "7d": (today) => lastDays(7, today),
  "30d": (today) => lastDays(30, today),
  "90d": (today) => lastDays(90, today),
  month: (today) => ({ from: monthStart(today), to: today }),
  lastMonth: (today) => ({ from: monthStart(plusMonths(today, -1)), to: plusDays(monthStart(today), -1) }),
  "12m": (today) => ({ from: monthStart(plusMonths(today, -11)), to: today }),
} satisfies Record<string, (today: Day) => Range>;

export type Preset = keyof typeof presets;

export const presetNames = Object.keys(presets) as Preset[];

/** The range in the URL: two dates, or a preset that follows the server's today. It never reaches past today. */
export function useRange(usual: Preset): { range: Range; preset?: Preset } {
  const { today } = useProgram();
  const view = useView();
  const from = view.get("from");
  const to = view.get("to");
  if (isDay(from) && isDay(to) && from <= earlier(to, today)) return { range: { from, to: earlier(to, today) } };

  const preset = view.oneOf("range", presetNames) ?? usual;
  return { range: presets[preset](today), preset };
}
