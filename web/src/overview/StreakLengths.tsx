import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { everyMinute, useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";

const StreakLengthsQuery = graphql(`
  query StreakLengths($program: ID!) {
    analytics(program: $program) { streakLengths { minDays maxDays users } }
  }
`);

export function StreakLengths() {
  const { t } = useTranslation();
  const format = useFormat();
  const query = useApi(StreakLengthsQuery, { program: useProgram().id }, everyMinute);
  const buckets = query.data?.analytics.streakLengths ?? [];
  const most = Math.max(0, ...buckets.map(({ users }) => users));

  function span(min: number, max: number | null) {
    if (max === null) return t("streaks.atLeast", { count: min });
    return min === max ? t("count.days", { count: min }) : t("streaks.between", { min, max });
  }

  return (
    <DataPanel
      title={t("streaks.lengths")}
      definition={t("streaks.lengthsDefinition")}
      query={query}
      empty={() => most === 0 && t("streaks.none")}
      csv={() => ({
        name: "streak-lengths",
        rows: buckets.map(({ minDays, maxDays, users }) => ({ min_days: minDays, max_days: maxDays, users })),
      })}
    >
      {() => (
        <table className="bars">
          <thead>
            <tr>
              <th>{t("streaks.length")}</th>
              <th className="number">{t("state.users")}</th>
            </tr>
          </thead>
          <tbody>
            {buckets.map(({ minDays, maxDays, users }) => (
              <tr key={minDays}>
                <td>
                  <div style={{ backgroundSize: `${(100 * users) / most}%` }}>{span(minDays, maxDays)}</div>
                </td>
                <td className="number">{format.number(users)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </DataPanel>
  );
}
