import { useTranslation } from "react-i18next";
import { live } from "@/api/hooks";
import { type Day, earlier, plusDays, type Range } from "@/app/day";
import { useCoverage, withinLimit } from "@/app/range";
import { useProgram } from "@/app/session";
import { type Tag, tagColor } from "@/app/tags";
import { useView } from "@/app/view";
import { csvName, rowsByTag } from "@/components/csv";
import { useFiguresByTag } from "@/components/figures";
import { Lines } from "@/components/Lines";
import { DataPanel } from "@/components/Panel";
import { Stat } from "@/components/Stat";
import { useFormat } from "@/i18n/format";
import { ActiveUsersQuery, type Activity, activityOf, type Metric, metrics } from "./activity";
import { ByTag } from "./ByTag";
import { Change } from "./Change";
import { type Marks, MarksLegend, marksOn, PlotMarks, useMarks } from "./marks";

/** One tag's days in the range, and the two days that its headline figures come from. */
type Side = { tag: Tag; days: Activity[]; now?: Activity; before?: Activity };

export function Trend({ range, tags }: { range: Range; tags: Tag[] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today } = useProgram();
  const shown = useView().oneOf("metric", metrics) ?? "dau";
  const marks = useMarks(range);

  // Today is unfinished and would look like a fall, so it is used only while it is the first day with check-ins.
  const coverage = useCoverage().data?.analytics;
  const isFirstDay = coverage && (coverage.activeSpan?.from ?? today) >= today;
  const asOf = earlier(range.to, isFirstDay ? today : plusDays(today, -1));
  // A week back is the same weekday.
  const weekBefore = plusDays(asOf, -7);
  const variables = { program: id, ...withinLimit({ from: earlier(range.from, weekBefore), to: range.to }) };
  const query = useFiguresByTag(ActiveUsersQuery, variables, tags, asOf === today ? live : undefined);
  const sides = (query.data ?? []).map((analytics): Side => {
    const days = activityOf(analytics);
    const [now, before] = [asOf, weekBefore].map((day) => days.find(({ date }) => date === day));
    return { tag: analytics.tag, days: days.filter(({ date }) => date >= range.from), now, before };
  });

  function row({ ratio, ...counts }: Activity) {
    const { change, excused } = marksOn(counts.date, marks);
    const complete = counts.date < today;
    return { ...counts, dau_mau: ratio, complete, excused, rules_changed: !!change, note: change?.note ?? null };
  }

  return (
    <DataPanel
      title={t("trend.title")}
      definition={t(asOf === today ? "trend.firstDay" : "trend.definition", { day: format.day(asOf) })}
      query={query}
      csv={() => ({
        name: csvName("active-users-by-day", ...tags, range),
        rows: rowsByTag(sides, ({ days }) => days.map(row)),
      })}
    >
      {() => (
        <>
          <div className="stats metrics">
            {metrics.map((metric) => (
              <Tile key={metric} metric={metric} pressed={metric === shown} sides={sides} />
            ))}
          </div>
          <TrendChart sides={sides} metric={shown} range={range} marks={marks} />
          <MarksLegend marks={marks} />
        </>
      )}
    </DataPanel>
  );
}

function Tile({ metric, pressed, sides }: { metric: Metric; pressed: boolean; sides: Side[] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const view = useView();
  const write = metric === "ratio" ? format.percent : format.number;
  const value = ({ now }: Side) => (now ? write(now[metric]) : "–");
  const change = ({ now, before }: Side) => <Change from={before?.[metric]} to={now?.[metric]} />;
  const alone = sides.length === 1 && sides[0];

  return (
    <Stat
      label={
        <button type="button" aria-pressed={pressed} onClick={() => view.set({ metric })}>
          {t(`trend.${metric}`)}
        </button>
      }
      definition={t(`trend.${metric}Definition`)}
      value={
        <ByTag sides={sides}>
          {(side) => (
            <>
              {value(side)}
              {!alone && !!side.before?.[metric] && change(side)}
            </>
          )}
        </ByTag>
      }
      note={alone && change(alone)}
    />
  );
}

type ChartProps = { sides: Side[]; metric: Metric; range: Range; marks: Marks };

function TrendChart({ sides, metric, range, marks }: ChartProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const { today } = useProgram();
  const name = t(`trend.${metric}`);
  const dates = sides[0]?.days.map(({ date }) => date) ?? [];

  function note(day: Day) {
    const { change, excused } = marksOn(day, marks);
    return [change && (change.note || t("trend.changed")), excused && t("trend.excused")].filter(Boolean).join(" · ");
  }

  return (
    <Lines
      label={name}
      unit={metric === "ratio" ? "share" : "count"}
      steps={dates}
      tick={format.dayIn(range)}
      title={format.fullDay}
      note={note}
      lines={sides.map(({ tag, days }, place) => ({
        name: tag ?? name,
        color: tagColor(place),
        values: days.map((day) => day[metric]),
        unfinished: dates.indexOf(today),
      }))}
    >
      <PlotMarks marks={marks} range={range} />
    </Lines>
  );
}
