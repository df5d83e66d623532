import { CalendarSearch } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Range } from "@/app/day";
import { longestRange, type Preset, useCoverage, useRange } from "@/app/range";
import { useView } from "@/app/view";
import { useFormat } from "@/i18n/format";
import { Page } from "./Page";
import { RangePicker } from "./RangePicker";
import { Loaded } from "./states";

type Props = {
  title: string;
  /** The range's dates, if left out. */
  subtitle?: string;
  usual: Preset;
  /** What "All time" means, on a page whose figures are not check-ins. */
  allTime?: Range;
  /** Controls that stand above the figures. */
  filters?: ReactNode;
  children: (range: Range) => ReactNode;
};

/** A page of figures over the range in the URL. It says where the program's check-ins start and end. */
export function RangePage({ title, subtitle, usual, allTime, filters, children }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const chosen = useRange(usual, allTime);
  const coverage = useCoverage();
  const span = coverage.data?.analytics.activeSpan;
  const waitsForSpan = chosen.preset === "all" && !coverage.data;
  const captions = [
    subtitle ?? (!waitsForSpan && format.range(chosen.range)),
    span && t("range.span", { from: format.day(span.from), to: format.day(span.to) }),
  ];

  return (
    <Page title={title} subtitle={captions.filter(Boolean).join(" · ")} controls={<RangePicker {...chosen} />}>
      {filters}
      {chosen.refused && (
        <p role="alert" className="notice bad">
          {t("range.badLink", { shown: t(`range.${chosen.preset ?? usual}`) })}
        </p>
      )}
      {chosen.cut && <p className="notice">{t("range.cut", { most: longestRange })}</p>}
      {span && chosen.preset !== "all" && <SpanNotice span={span} range={chosen.range} />}
      {waitsForSpan ? <Loaded query={coverage}>{() => null}</Loaded> : children(chosen.range)}
    </Page>
  );
}

/** Imported history can lie years back, where nobody would think to look. This points to it. */
function SpanNotice({ span, range }: { span: Range; range: Range }) {
  const { t } = useTranslation();
  const format = useFormat();
  const view = useView();

  if (span.from <= range.to && range.from <= span.to) return null;
  return (
    <div className="notice">
      <CalendarSearch />
      <p>{t("range.quiet")}</p>
      <button type="button" onClick={() => view.set({ range: "all", from: null, to: null })}>
        {t("range.goTo", { day: format.day(span.from) })}
      </button>
    </div>
  );
}
