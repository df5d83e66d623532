import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { daysIn, firstDay, later, plusDays, type Range, startOfWeek } from "@/app/day";
import { withinLimit } from "@/app/range";
import { useProgram } from "@/app/session";
import type { Tag } from "@/app/tags";
import { csvName } from "@/components/csv";
import { whereTag } from "@/components/figures";
import { DataPanel } from "@/components/Panel";
import { Whom } from "@/components/TagFilter";
import { useFormat } from "@/i18n/format";
import { Squares, weeksInRow } from "./Squares";

const YearQuery = graphql(`
  query Year($program: ID!, $where: SegmentInput, $from: Date!, $to: Date!) {
    analytics(program: $program, where: $where) { activeSeries(from: $from, to: $to) { date count } }
  }
`);

/** The year up to the end of the range, or as many years as it takes to hold the range. */
export function YearMap({ range, tag }: { range: Range; tag: Tag }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today, weekStart } = useProgram();
  const afterLastWeek = plusDays(startOfWeek(range.to, weekStart), 7);
  const years = Math.ceil((daysIn({ from: range.from, to: afterLastWeek }) - 1) / (7 * weeksInRow));
  const corner = plusDays(afterLastWeek, -7 * weeksInRow * years);
  const shown = withinLimit({ from: later(corner, firstDay), to: range.to });
  const query = useApi(YearQuery, { program: id, where: whereTag(tag), ...shown });
  const title = t("year.title", { count: years });

  return (
    <DataPanel
      title={title}
      definition={t("year.definition", { from: format.day(shown.from), to: format.day(shown.to) })}
      controls={<Whom tag={tag} />}
      query={query}
      empty={({ analytics }) => analytics.activeSeries.every(({ count }) => count === 0) && t("year.empty")}
      csv={({ analytics }) => ({
        name: csvName("daily-check-ins", tag, shown),
        rows: analytics.activeSeries.map((day) => ({ ...day, complete: day.date < today })),
      })}
    >
      {({ analytics }) => (
        <Squares label={title} corner={corner} years={years} days={analytics.activeSeries} range={range} />
      )}
    </DataPanel>
  );
}
