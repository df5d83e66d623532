import { useTranslation } from "react-i18next";
import { Area, AreaChart, CartesianGrid, XAxis, YAxis } from "recharts";
import { Chart, grid, mark, plot, Readout, xAxis, yAxis } from "@/components/chart";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";
import type { CohortsProps } from "./cohorts";

export function AverageCurve({ query, unit }: CohortsProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const average = query.data?.analytics.retention.average ?? [];
  const points = average.flatMap((retained, offset) => (retained === null ? [] : [{ offset, retained }]));
  const period = (offset: number) => t(`unit.${unit}.offset`, { offset });

  return (
    <DataPanel
      title={t("retention.curve")}
      definition={t("retention.curveDefinition")}
      query={query}
      empty={() => points.length === 0 && t("retention.noCurve")}
      csv={() => ({ name: "average-retention", rows: points })}
    >
      {() => (
        <Chart>
          <AreaChart {...plot} data={points} aria-label={t("retention.curve")}>
            <CartesianGrid {...grid} />
            <XAxis {...xAxis} dataKey="offset" tickFormatter={period} />
            <YAxis {...yAxis} domain={[0, 1]} ticks={[0, 0.25, 0.5, 0.75, 1]} tickFormatter={format.wholePercent} />
            <Readout
              rows={points}
              read={({ offset, retained }) => ({
                title: period(offset),
                values: { [t("retention.retained")]: format.percent(retained) },
              })}
            />
            <Area
              {...mark}
              dataKey="retained"
              stroke="var(--accent)"
              strokeWidth={2}
              fill="var(--accent)"
              fillOpacity={0.08}
              dot={{ fill: "var(--surface)", fillOpacity: 1 }}
            />
          </AreaChart>
        </Chart>
      )}
    </DataPanel>
  );
}
