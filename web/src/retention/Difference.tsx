import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { SelectField } from "@/components/fields";
import { DataPanel } from "@/components/Panel";
import { Scroller } from "@/components/Scroller";
import { useFormat } from "@/i18n/format";
import { fileName, pooled, type Question, type Retention, useCohorts } from "./cohorts";
import { difference, type Sample } from "./interval";

const OverlapQuery = graphql(`
  query Overlap($program: ID!, $first: String!, $second: String!) {
    analytics(program: $program) { segment(where: { and: [{ tag: $first }, { tag: $second }] }) { count } }
  }
`);

type Pair = { first: string; second: string };

/** A row for each period that both tags have finished. Period 0 is left out, as everyone is in it. */
function compare([first, second]: { retention: Retention }[]) {
  if (!first || !second) return [];
  return [...first.retention.average.keys()].slice(1).flatMap((offset) => {
    const a = pooled(first.retention, offset);
    const b = pooled(second.retention, offset);
    return a.size > 0 && b.size > 0 ? [{ offset, a, b, ...difference(a, b) }] : [];
  });
}

type Row = ReturnType<typeof compare>[number];

/** How two tags differ in retention, and whether that could be chance. */
export function Difference({ question, ...pair }: { question: Question } & Pair) {
  const { t } = useTranslation();
  const view = useView();
  const query = useCohorts(question);
  const overlap = useApi(OverlapQuery, { program: useProgram().id, ...pair }).data?.analytics.segment.count;
  const rows = compare(query.data ?? []);
  const judged = rows.find(({ offset }) => String(offset) === view.get("at")) ?? rows[0];
  const period = (offset: number) => t(`unit.${question.unit}.offset`, { offset });

  return (
    <DataPanel
      title={t("difference.title")}
      definition={t("difference.definition", pair)}
      query={query}
      empty={() => !judged && t("difference.none")}
      csv={() => ({ name: fileName("difference", question), rows: rows.map((row) => csvRow(row, pair)) })}
    >
      {() =>
        judged && (
          <div className="stack">
            <div className="verdict" data-chance={judged.couldBeChance}>
              <SelectField
                label={t("difference.at")}
                options={rows.map(({ offset }) => offset)}
                nameOf={period}
                value={judged.offset}
                onChange={(offset) => view.set({ at: String(offset) })}
              />
              <Verdict row={judged} {...pair} />
            </div>
            <Differences rows={rows} judged={judged} period={period} {...pair} />
            <p className="definition">
              {t("difference.caution")} {!!overlap && t("difference.overlap", { count: overlap })}
            </p>
          </div>
        )
      }
    </DataPanel>
  );
}

function csvRow({ offset, a, b, value, low, high, couldBeChance }: Row, { first, second }: Pair) {
  return {
    offset,
    first_tag: first,
    first_size: a.size,
    first_users: a.users,
    second_tag: second,
    second_size: b.size,
    second_users: b.users,
    difference: value,
    low_95: low,
    high_95: high,
    could_be_chance: couldBeChance,
  };
}

function Verdict({ row: { value, low, high, couldBeChance }, first, second }: { row: Row } & Pair) {
  const { t } = useTranslation();
  const format = useFormat();
  const [ahead, behind] = value < 0 ? [second, first] : [first, second];
  const [least, most] = value < 0 ? [-high, -low] : [low, high];
  const size = (share: number) => format.average(Math.abs(100 * share));
  const words = { ahead, behind, gap: size(value), least: size(least), most: size(most) };

  return (
    <p role="status">
      <strong>
        {t(value === 0 ? "difference.level" : "difference.ahead", words)}{" "}
        {value !== 0 && t(couldBeChance ? "difference.chance" : "difference.real")}
      </strong>
      {t(couldBeChance ? "difference.eitherWay" : "difference.oneWay", words)}
    </p>
  );
}

type TableProps = Pair & { rows: Row[]; judged: Row; period: (offset: number) => string };

function Differences({ rows, judged, period, first, second }: TableProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const share = ({ users, size }: Sample, label: string) => (
    <td className="number" data-label={label}>
      {format.percent(users / size)} <small className="muted">{t("difference.outOf", { users, size })}</small>
    </td>
  );

  return (
    <Scroller label={t("difference.title")}>
      <table className="differences">
        <thead>
          <tr>
            <th>{t("retention.unit")}</th>
            <th className="number">{first}</th>
            <th className="number">{second}</th>
            <th className="number">{t("difference.points")}</th>
            <th className="number">{t("difference.interval")}</th>
            <th className="number">{t("difference.couldBeChance")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.offset} aria-current={row === judged}>
              <td>{period(row.offset)}</td>
              {share(row.a, first)}
              {share(row.b, second)}
              <td className="number" data-label={t("difference.points")}>
                {format.gap(row.value)}
              </td>
              <td className="number" data-label={t("difference.interval")}>
                {t("difference.between", { low: format.gap(row.low), high: format.gap(row.high) })}
              </td>
              <td className="number" data-label={t("difference.couldBeChance")}>
                {t(row.couldBeChance ? "difference.yes" : "difference.unlikely")}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
