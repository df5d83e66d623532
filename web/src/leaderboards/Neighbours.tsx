import { X } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { useView } from "@/app/view";
import { Board, EntryFragment, entryRow } from "@/components/Board";
import { IconButton } from "@/components/IconButton";
import { DataPanel } from "@/components/Panel";
import type { BoardName } from "./Standings";

const NeighboursQuery = graphql(
  `
  query Neighbours($program: ID!, $by: Ranking!, $date: Date, $userId: ID!) {
    leaderboard(program: $program, by: $by, date: $date) { by around(userId: $userId, each: 2) { ...Entry } }
  }
`,
  [EntryFragment],
);

export function Neighbours({ board, userId }: { board: BoardName; userId: string }) {
  const { t } = useTranslation();
  const view = useView();
  const query = useApi(NeighboursQuery, { ...board, userId });

  return (
    <DataPanel
      title={t("leaderboards.around", { userId })}
      definition={t("leaderboards.aroundDefinition")}
      controls={<IconButton icon={X} label={t("leaderboards.close")} onClick={() => view.set({ find: null })} />}
      query={query}
      empty={({ leaderboard }) => leaderboard.around.length === 0 && t("leaderboards.absent")}
      csv={({ leaderboard }) => ({ name: "neighbours", rows: leaderboard.around.map(entryRow) })}
    >
      {({ leaderboard }) => <Board by={leaderboard.by} entries={leaderboard.around} found={userId} />}
    </DataPanel>
  );
}
