import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { hasCode } from "@/api/request";
import { useProgram } from "@/app/session";
import { useTrimming, useView } from "@/app/view";
import { Board, EntryFragment, useEntryRow } from "@/components/Board";
import { csvName } from "@/components/csv";
import { IconButton } from "@/components/IconButton";
import { DataPanel } from "@/components/Panel";
import { type BoardName, fileName } from "./board";

const NeighboursQuery = graphql(
  `
  query Neighbours($program: ID!, $by: Ranking!, $date: Date, $group: String, $userId: ID!) {
    leaderboard(program: $program, by: $by, date: $date, group: $group) { around(userId: $userId, each: 2) { ...Entry } }
    user(program: $program, userId: $userId) { group }
  }
`,
  [EntryFragment],
);

export function Neighbours({ board, userId }: { board: BoardName; userId: string }) {
  const { t } = useTranslation();
  const view = useView();
  const { today, groupLeaderboards } = useProgram();
  const entryRow = useEntryRow(board);
  const query = useApi(NeighboursQuery, { ...board, userId });
  useTrimming("find", query.data?.leaderboard.around.length === 0 || hasCode(query.error, "BAD_USER_INPUT"));
  const group = groupLeaderboards.length > 0 && query.data?.user.group;

  return (
    <DataPanel
      title={t("leaderboards.around", { userId })}
      definition={t("leaderboards.aroundDefinition")}
      controls={<IconButton icon={X} label={t("leaderboards.close")} onClick={() => view.set({ find: null })} />}
      filter={
        group &&
        group !== board.group && (
          <div className="row">
            <button type="button" className="small" onClick={() => view.set({ group, after: null })}>
              {t("leaderboards.theirGroup", { group })}
            </button>
          </div>
        )
      }
      query={query}
      empty={({ leaderboard }) => leaderboard.around.length === 0 && t("leaderboards.absent")}
      csv={({ leaderboard }) => ({
        name: csvName(fileName(board, today), "around", userId),
        rows: leaderboard.around.map(entryRow),
      })}
    >
      {({ leaderboard }) => <Board board={board} entries={leaderboard.around} found={userId} />}
    </DataPanel>
  );
}
