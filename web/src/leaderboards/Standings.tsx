import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { keepLast, useApi } from "@/api/hooks";
import { hasCode } from "@/api/request";
import { useProgram } from "@/app/session";
import { useTrimming, useView } from "@/app/view";
import { Board, EntryFragment, useEntryRow } from "@/components/Board";
import { DataPanel } from "@/components/Panel";
import { type BoardName, fileName, wholeBoard } from "./board";

const StandingsQuery = graphql(
  `
  query Standings($program: ID!, $by: Ranking!, $date: Date, $group: String, $after: String) {
    leaderboard(program: $program, by: $by, date: $date, group: $group) {
      size
      entries(first: 20, after: $after) { nodes { ...Entry } pageInfo { hasNextPage endCursor } }
    }
  }
`,
  [EntryFragment],
);

export function Standings({ board }: { board: BoardName }) {
  const { t } = useTranslation();
  const view = useView();
  const { today } = useProgram();
  const entryRow = useEntryRow(board);

  // A cursor belongs to one board, so the link names that board. Otherwise midnight would put another one under it.
  const place = { by: board.by, date: board.date ?? null };
  const isLinked = (view.get("by") ?? place.by) === place.by && view.get("date") === place.date;
  const after = isLinked ? view.get("after") : null;
  const query = useApi(StandingsQuery, { ...board, after }, keepLast);
  useTrimming("group", query.data?.leaderboard.size === 0 || hasCode(query.error, "BAD_USER_INPUT"));

  // Cursors lead forward only, so the way back is remembered. From a shared link, it leads to the first page.
  const [cameFrom, setCameFrom] = useState(new Map<string | null, string | null>());
  function turnTo(cursor: string | null) {
    setCameFrom(new Map(cameFrom).set(cursor, after));
    view.set({ ...place, after: cursor });
  }

  return (
    <DataPanel
      title={t(`ranking.${board.by}.name`)}
      definition={t(`ranking.${board.by}.definition`)}
      controls={board.group && <bdi className="badge whom">{board.group}</bdi>}
      query={query}
      empty={({ leaderboard }) =>
        leaderboard.size === 0 && t(board.group ? "leaderboards.emptyGroup" : "leaderboards.empty")
      }
      csv={() => ({ name: fileName(board, today), rows: async () => (await wholeBoard(board)).map(entryRow) })}
    >
      {({ leaderboard: { size, entries } }) => (
        <>
          <Board board={board} entries={entries.nodes} />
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
