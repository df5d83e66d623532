import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import { clockTime } from "@/app/clock";
import type { Day } from "@/app/day";
import { useProgram } from "@/app/session";
import { useFormat } from "@/i18n/format";
import { UserLink } from "./UserLink";

export const EntryFragment = graphql(`
  fragment Entry on LeaderboardEntry { rank score userId displayName timeZone }
`);

export type Entry = ResultOf<typeof EntryFragment>;

/** What a score has to be read with. */
type Scale = { by: Schema<"Ranking">; date?: Day | null };

/** Writes a score in its ranking's unit: days, points, an amount or a time on the user's clock. */
export function useScore() {
  const { t } = useTranslation();
  const format = useFormat();
  const program = useProgram();

  return ({ by, date }: Scale, { score, timeZone }: Pick<Entry, "score" | "timeZone">) => {
    if (by === "EARLIEST") {
      const days = { timeZone: timeZone ?? program.timeZone, dayStartHour: program.dayStartHour };
      return format.clock(clockTime(date ?? program.today, score, days));
    }
    if (by === "WEEK_AMOUNT") return format.number(score);
    return t(by === "POINTS" ? "count.points" : "count.days", { count: score });
  };
}

/** Makes an entry a row for CSV. The earliest board's has the time that the screen shows, beside the score. */
export function useEntryRow(board: Scale) {
  const written = useScore();
  return (entry: Entry) => ({
    rank: entry.rank,
    user_id: entry.userId,
    display_name: entry.displayName,
    ...(board.by === "EARLIEST" && { time: written(board, entry) }),
    score: entry.score,
  });
}

type Props<Row> = {
  board: Scale;
  entries: Row[];
  found?: string;
  /** What stands beside a user's name. */
  beside?: (entry: Row) => ReactNode;
};

export function Board<Row extends Entry>({ board, entries, found, beside }: Props<Row>) {
  const { t } = useTranslation();
  const format = useFormat();
  const score = useScore();

  return (
    <table className="board">
      <thead>
        <tr>
          <th>{t("leaderboards.rank")}</th>
          <th>{t("tab.user")}</th>
          <th className="number">{t(board.by === "EARLIEST" ? "leaderboards.time" : "leaderboards.score")}</th>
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
              <div className="entrant">
                <UserLink {...entry} />
                {beside?.(entry)}
              </div>
            </td>
            <td className="number">{score(board, entry)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
