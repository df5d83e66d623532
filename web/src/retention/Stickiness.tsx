import { useTranslation } from "react-i18next";
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from "recharts";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { daysIn, type Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { Chart, grid, mark, plot, Readout, xAxis, yAxis } from "@/components/chart";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";

const StickinessQuery = graphql(`
  query Stickiness($program: ID!, $from: Date!, $to: Date!) {
    analytics(program: $program) { stickiness(from: $from, to: $to) { days: minDays users } }
  }
`);

export function Stickiness({ range }: { range: Range }) {
  const { t } = useTranslation();
  const format = useFormat();
  const query = useApi(StickinessQuery, { program: useProgram().id, ...range });
  const buckets = query.data?.analytics.stickiness ?? [];
  const active = buckets.reduce((sum, { users }) => sum + users, 0);
  const days = (count: number) => t("count.days", { count });

  return (
    <DataPanel
      title={t("stickiness.title")}
      definition={t("stickiness.definition", { days: days(daysIn(range)) })}
      query={query}
      empty={() => active === 0 && t("range.quiet")}
      csv={() => ({ name: "stickiness", rows: buckets })}
    >
      {() => (
        <Chart>
          <BarChart {...plot} data={buckets} barCategoryGap="12%" aria-label={t("stickiness.title")}>
            <CartesianGrid {...grid} />
            <XAxis {...xAxis} dataKey="days" tickFormatter={days} />
            <YAxis {...yAxis} allowDecimals={false} tickFormatter={format.compact} />
            <Readout
              rows={buckets}
              read={(bucket) => ({
                title: days(bucket.days),
                values: {
                  [t("state.users")]: format.number(bucket.users),
                  [t("stickiness.share")]: format.percent(bucket.users / active),
                },
              })}
            />
            <Bar {...mark} dataKey="users" fill="var(--accent)" radius={[2, 2, 0, 0]} />
          </BarChart>
        </Chart>
      )}
    </DataPanel>
  );
}
