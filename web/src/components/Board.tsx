import { useTranslation } from "react-i18next";
import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import { useProgram } from "@/app/session";
import { useFormat } from "@/i18n/format";
import { UserLink } from "./UserLink";

export const EntryFragment = graphql(`
  fragment Entry on LeaderboardEntry { rank score userId displayName }
`);

type Entry = ResultOf<typeof EntryFragment>;
type Ranking = Schema<"Ranking">;

const hour = 3_600_000;

/** Writes a score in its ranking's unit: days, points or a time of day. */
export function useScore() {
  const { t } = useTranslation();
  const format = useFormat();
  const { dayStartHour } = useProgram();

  return (by: Ranking, score: number) => {
    if (by === "EARLIEST") return format.clock(dayStartHour * hour + score);
    return t(by === "POINTS" ? "count.points" : "count.days", { count: score });
  };
}

export function entryRow({ rank, userId, displayName, score }: Entry) {
  return { rank, user_id: userId, display_name: displayName, score };
}

export function Board({ by, entries, found }: { by: Ranking; entries: Entry[]; found?: string }) {
  const { t } = useTranslation();
  const format = useFormat();
  const score = useScore();

  return (
    <table className="board">
      <thead>
        <tr>
          <th>{t("leaderboards.rank")}</th>
          <th>{t("user.title")}</th>
          <th className="number">{t(by === "EARLIEST" ? "leaderboards.time" : "leaderboards.score")}</th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr key={entry.userId} aria-current={entry.userId === found}>
            <td>
              <span className="rank" data-podium={entry.rank <= 3}>
                {format.number(entry.rank)}
              </span>
            </td>
            <td>
              <UserLink {...entry} />
            </td>
            <td className="number">{score(by, entry.score)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
