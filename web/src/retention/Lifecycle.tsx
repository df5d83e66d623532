import { useTranslation } from "react-i18next";
import { Bar, BarChart, type BarShapeProps, CartesianGrid, Rectangle, ReferenceLine, XAxis, YAxis } from "recharts";
import { graphql, type ResultOf } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import type { Tag } from "@/app/tags";
import { Chart, grid, Legend, mark, plot, Readout, xAxis, yAxis } from "@/components/chart";
import { csvName, slug } from "@/components/csv";
import { whereTag } from "@/components/figures";
import { DataPanel } from "@/components/Panel";
import { Whom } from "@/components/TagFilter";
import { useFormat } from "@/i18n/format";
import type { Question } from "./cohorts";

const LifecycleQuery = graphql(`
  query Lifecycle($program: ID!, $where: SegmentInput, $from: Date!, $to: Date!, $unit: Unit!) {
    analytics(program: $program, where: $where) {
      lifecycle(from: $from, to: $to, unit: $unit) { from to complete active new returning resurrected dormant }
    }
  }
`);

type Period = ResultOf<typeof LifecycleQuery>["analytics"]["lifecycle"][number];

const stages = ["returning", "resurrected", "new", "dormant"] as const;

export function Lifecycle({ question: { range, covered, unit }, tag }: { question: Question; tag: Tag }) {
  const { t } = useTranslation();
  const format = useFormat();
  const query = useApi(LifecycleQuery, { program: useProgram().id, where: whereTag(tag), ...range, unit });
  const periods = query.data?.analytics.lifecycle ?? [];
  const bars = periods.map((period) => ({ ...period, dormant: -period.dormant }));

  const read = (period: Period) => ({
    title: period.from === period.to ? format.fullDay(period.from) : format.range(period),
    values: Object.fromEntries(stages.map((stage) => [t(`lifecycle.${stage}`), format.number(period[stage])])),
    note: !period.complete && t("state.unfinished"),
  });

  return (
    <DataPanel
      title={t("lifecycle.title")}
      definition={t("lifecycle.definition")}
      controls={<Whom tag={tag} />}
      query={query}
      empty={() => periods.every(({ active, dormant }) => active + dormant === 0) && t("range.quiet")}
      csv={() => ({ name: csvName("lifecycle-by", slug(unit), tag, covered), rows: periods })}
    >
      {() => (
        <div className="lifecycle">
          <Chart>
            <BarChart {...plot} data={bars} stackOffset="sign" maxBarSize={56} aria-label={t("lifecycle.title")}>
              <Textures />
              <CartesianGrid {...grid} />
              <XAxis
                {...xAxis}
                dataKey="from"
                tickFormatter={unit === "MONTH" ? format.month : format.dayIn(covered)}
              />
              <YAxis {...yAxis} allowDecimals={false} tickFormatter={(users) => format.compact(Math.abs(users))} />
              <Readout rows={periods} read={read} />
              {stages.map((stage) => (
                <Bar {...mark} key={stage} dataKey={stage} stackId="users" fill={`url(#${stage})`} shape={Block} />
              ))}
              <ReferenceLine y={0} stroke="var(--muted)" />
            </BarChart>
          </Chart>
          <Legend>
            {stages.map((stage) => (
              <li key={stage}>
                <svg className="swatch" aria-hidden="true">
                  <rect width="100%" height="100%" fill={`url(#${stage})`} />
                </svg>
                <b>{t(`lifecycle.${stage}`)}</b> {t(`lifecycle.${stage}Definition`)}
              </li>
            ))}
            {periods.some(({ complete }) => !complete) && (
              <li>
                <span className="swatch unfinished" /> {t("state.unfinished")}
              </li>
            )}
          </Legend>
        </div>
      )}
    </DataPanel>
  );
}

function Block({ x, y, width, height, fill, payload }: BarShapeProps) {
  const unfinished = { className: "unfinished", fillOpacity: 0.35, stroke: "var(--muted)", strokeDasharray: "3 3" };
  return <Rectangle {...{ x, y, width, height, fill }} {...(!payload.complete && unfinished)} />;
}

/** Each stage above the line has its own texture, so that none is told apart by colour alone. */
function Textures() {
  const strokes = { returning: "", resurrected: "M0 0v6", new: "M2.5 3h1", dormant: "" };
  return (
    <defs>
      {stages.map((stage) => (
        <pattern
          key={stage}
          id={stage}
          width={6}
          height={6}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={6} height={6} fill={`var(--${stage})`} />
          <path d={strokes[stage]} stroke="var(--surface)" strokeOpacity={0.55} strokeWidth={1.6} />
        </pattern>
      ))}
    </defs>
  );
}
