import { ArrowDownRight, ArrowUpRight } from "lucide-react";
import { useTranslation } from "react-i18next";
import { Area, AreaChart, CartesianGrid, XAxis, YAxis } from "recharts";
import { everyMinute, useApi } from "@/api/hooks";
import { earlier, plusDays, type Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Chart, grid, mark, plot, Readout, xAxis, yAxis } from "@/components/chart";
import { DataPanel } from "@/components/Panel";
import { Stat } from "@/components/Stat";
import { useFormat } from "@/i18n/format";
import { ActiveUsersQuery, type Activity, activityOf, type Metric, metrics } from "./activity";

export function Trend({ range }: { range: Range }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today } = useProgram();
  const view = useView();
  const shown = view.oneOf("metric", metrics) ?? "dau";

  // Today is unfinished and would always look like a fall. A week back is the same weekday.
  const asOf = earlier(range.to, plusDays(today, -1));
  const weekBefore = plusDays(asOf, -7);
  const variables = { program: id, from: earlier(range.from, weekBefore), to: range.to };
  const query = useApi(ActiveUsersQuery, variables, everyMinute);
  const days = query.data ? activityOf(query.data) : [];
  const inRange = days.filter(({ date }) => date >= range.from);
  const [now, before] = [asOf, weekBefore].map((day) => days.find(({ date }) => date === day));

  return (
    <DataPanel
      title={t("trend.title")}
      definition={t("trend.definition", { day: format.day(asOf) })}
      query={query}
      csv={() => ({
        name: "active-users",
        rows: inRange.map(({ ratio, ...counts }) => ({ ...counts, dau_mau: ratio })),
      })}
    >
      {() => (
        <>
          <div className="stats metrics">
            {metrics.map((metric) => (
              <Stat
                key={metric}
                label={
                  <button type="button" aria-pressed={metric === shown} onClick={() => view.set({ metric })}>
                    {t(`trend.${metric}`)}
                  </button>
                }
                definition={t(`trend.${metric}Definition`)}
                value={now ? (metric === "ratio" ? format.percent : format.number)(now[metric]) : "–"}
                note={<Change from={before?.[metric]} to={now?.[metric]} />}
              />
            ))}
          </div>
          <TrendChart days={inRange} metric={shown} />
        </>
      )}
    </DataPanel>
  );
}

function Change({ from, to }: { from?: number; to?: number }) {
  const { t } = useTranslation();
  const format = useFormat();
  if (!from || to === undefined) return t("trend.noComparison");

  return (
    <span className="change" data-sign={Math.sign(to - from)}>
      {to > from && <ArrowUpRight />}
      {to < from && <ArrowDownRight />}
      {format.change(to / from - 1)}
    </span>
  );
}

function TrendChart({ days, metric }: { days: Activity[]; metric: Metric }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { today } = useProgram();
  const isRatio = metric === "ratio";
  const name = t(`trend.${metric}`);

  const dashedFrom = days.at(-1)?.date === today ? plusDays(today, -1) : undefined;
  const points = days.map((day) => ({
    date: day.date,
    finished: day.date < today ? day[metric] : null,
    unfinished: dashedFrom && day.date >= dashedFrom ? day[metric] : null,
  }));
  const line = { ...mark, stroke: "var(--accent)", strokeWidth: 2, dot: days.length <= 2 };

  return (
    <Chart>
      <AreaChart {...plot} data={points} aria-label={name}>
        <linearGradient id="fade" x2="0" y2="1">
          <stop offset="0" stopColor="var(--accent)" stopOpacity={0.3} />
          <stop offset="1" stopColor="var(--accent)" stopOpacity={0.02} />
        </linearGradient>
        <CartesianGrid {...grid} />
        <XAxis {...xAxis} dataKey="date" tickFormatter={format.shortDay} />
        <YAxis {...yAxis} allowDecimals={isRatio} tickFormatter={isRatio ? format.wholePercent : format.compact} />
        <Readout
          rows={days}
          read={(day) => ({
            title: format.fullDay(day.date),
            values: { [name]: (isRatio ? format.percent : format.number)(day[metric]) },
            note: day.date === today && t("state.unfinished"),
          })}
        />
        <Area {...line} dataKey="finished" fill="url(#fade)" />
        <Area {...line} dataKey="unfinished" fill="none" strokeDasharray="4 4" />
      </AreaChart>
    </Chart>
  );
}
