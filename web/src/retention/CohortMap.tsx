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
  const { cohorts = [], average = [] } = query.data?.analytics.retention ?? {};
  const columns = Math.max(0, ...cohorts.map(({ size, cells }) => size && cells.length));
  const offsets = [...Array(columns).keys()];
  const newUsers = cohorts.reduce((sum, { size }) => sum + size, 0);

  return (
    <DataPanel
      title={t("retention.cohorts")}
      definition={t(`unit.${unit}.cohorts`)}
      query={query}
      empty={() => newUsers === 0 && t("retention.noCohorts")}
      csv={() => ({
        name: "cohorts",
        rows: cohorts.flatMap(({ from, size, cells }) => cells.map((cell) => ({ cohort: from, size, ...cell }))),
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
                    <th scope="row">{unit === "MONTH" ? format.month(from) : format.shortDay(from)}</th>
                    <td className="number">{format.number(size)}</td>
                    {cells.slice(0, columns).map(({ offset, users, complete }) => (
                      <Cell key={offset} share={size ? users / size : null} users={users} unfinished={!complete} />
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
          {cohorts.some(({ size, cells }) => size > 0 && cells.some(({ complete }) => !complete)) && (
            <Legend>
              <li>
                <span className="swatch unfinished" /> {t("retention.unfinished")}
              </li>
            </Legend>
          )}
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
