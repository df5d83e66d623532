import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { graphql, type Schema } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { allPages, request } from "@/api/request";
import type { Day } from "@/app/day";
import { useView } from "@/app/view";
import { Board, EntryFragment, entryRow } from "@/components/Board";
import { DataPanel } from "@/components/Panel";

const StandingsQuery = graphql(
  `
  query Standings($program: ID!, $by: Ranking!, $date: Date, $first: Int!, $after: String) {
    leaderboard(program: $program, by: $by, date: $date) {
      size
      entries(first: $first, after: $after) { nodes { ...Entry } pageInfo { hasNextPage endCursor } }
    }
  }
`,
  [EntryFragment],
);

export type BoardName = { program: string; by: Schema<"Ranking">; date?: Day };

async function wholeBoard(board: BoardName) {
  const entries = await allPages(async (after) => {
    const { leaderboard } = await request(StandingsQuery, { ...board, first: 100, after });
    return leaderboard.entries;
  });
  return entries.map(entryRow);
}

export function Standings({ board }: { board: BoardName }) {
  const { t } = useTranslation();
  const view = useView();
  const after = view.get("after");
  const query = useApi(StandingsQuery, { ...board, first: 20, after });

  // Cursors lead forward only, so the way back is remembered. From a shared link, it leads to the first page.
  const [cameFrom, setCameFrom] = useState(new Map<string | null, string | null>());
  function turnTo(cursor: string | null) {
    setCameFrom(new Map(cameFrom).set(cursor, after));
    view.set({ after: cursor });
  }

  return (
    <DataPanel
      title={t(`ranking.${board.by}.name`)}
      definition={t(`ranking.${board.by}.definition`)}
      query={query}
      empty={({ leaderboard }) => leaderboard.size === 0 && t("leaderboards.empty")}
      csv={() => ({ name: board.by.toLowerCase().replace("_", "-"), rows: () => wholeBoard(board) })}
    >
      {({ leaderboard: { size, entries } }) => (
        <>
          <Board by={board.by} entries={entries.nodes} />
          <div className="row apart panel-foot">
            <span className="muted">{t("leaderboards.size", { count: size })}</span>
            <div className="row">
              <button type="button" disabled={!after} onClick={() => view.set({ after: cameFrom.get(after) ?? null })}>
                <ChevronLeft />
                {t(after && !cameFrom.has(after) ? "leaderboards.first" : "leaderboards.previous")}
              </button>
              <button
                type="button"
                disabled={!entries.pageInfo.hasNextPage}
                onClick={() => query.isPlaceholderData || turnTo(entries.pageInfo.endCursor)}
              >
                {t("leaderboards.next")}
                <ChevronRight />
              </button>
            </div>
          </div>
        </>
      )}
    </DataPanel>
  );
}
