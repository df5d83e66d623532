import type { CSSProperties } from "react";
import { useTranslation } from "react-i18next";
import { Legend } from "@/components/chart";
import { DataPanel } from "@/components/Panel";
import { Scroller } from "@/components/Scroller";
import { useFormat } from "@/i18n/format";
import type { CohortsProps } from "./cohorts";

export function CohortMap({ query, unit }: CohortsProps) {
  const { t } = useTranslation();
  const format = useFormat();
  const { cohorts: all = [], average = [] } = query.data?.analytics.retention ?? {};
  const cohorts = all.filter(({ size }) => size > 0);
  const offsets = cohorts[0]?.cells.map(({ offset }) => offset) ?? [];
  const start = unit === "MONTH" ? format.month : format.day;

  return (
    <DataPanel
      title={t("retention.cohorts")}
      definition={t(`unit.${unit}.cohorts`)}
      query={query}
      empty={() => cohorts.length === 0 && t("retention.noCohorts")}
      csv={() => ({
        name: "cohorts",
        rows: all.flatMap(({ from, size, cells }) => cells.map((cell) => ({ cohort: from, size, ...cell }))),
      })}
    >
      {() => (
        <>
          <Scroller label={t("retention.cohorts")} className="cohorts">
            <table>
              <thead>
                <tr>
                  <th>{t("retention.cohort")}</th>
                  <th className="number">{t("state.users")}</th>
                  {offsets.map((offset) => (
                    <th key={offset}>{t(`unit.${unit}.offset`, { offset })}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                <tr className="average">
                  <th scope="row">{t("retention.average")}</th>
                  <td className="number" />
                  {offsets.map((offset) => (
                    <Cell key={offset} share={average[offset] ?? null} />
                  ))}
                </tr>
                {cohorts.map(({ from, size, cells }) => (
                  <tr key={from}>
                    <th scope="row">{start(from)}</th>
                    <td className="number">{format.number(size)}</td>
                    {cells.map(({ offset, users, complete }) => (
                      <Cell key={offset} share={users / size} users={users} unfinished={!complete} />
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
          <Legend>
            {cohorts.some(({ cells }) => cells.some(({ complete }) => !complete)) && (
              <li>
                <span className="swatch unfinished" /> {t("retention.unfinished")}
              </li>
            )}
            {cohorts.length < all.length && <li>{t("retention.emptyCohorts")}</li>}
          </Legend>
        </>
      )}
    </DataPanel>
  );
}

function Cell({ share, users, unfinished }: { share: number | null; users?: number; unfinished?: boolean }) {
  const { t } = useTranslation();
  const format = useFormat();
  if (share === null) return <td className="muted">–</td>;

  const notes = [users !== undefined && t("count.users", { count: users }), unfinished && t("state.unfinished")];
  return (
    <td
      className={unfinished ? "unfinished" : "heat"}
      style={{ "--share": share } as CSSProperties}
      title={notes.filter(Boolean).join(" · ")}
    >
      {format.wholePercent(share)}
    </td>
  );
}
