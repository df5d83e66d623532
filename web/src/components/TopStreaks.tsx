import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { graphql } from "@/api/graphql";
import { everyMinute, useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Board, EntryFragment, entryRow } from "./Board";
import { DataPanel } from "./Panel";

const TopStreaksQuery = graphql(
  `
  query TopStreaks($program: ID!) {
    leaderboard(program: $program, by: CURRENT_STREAK) { entries(first: 6) { nodes { ...Entry } } }
  }
`,
  [EntryFragment],
);

export function TopStreaks() {
  const { t } = useTranslation();
  const view = useView();
  const query = useApi(TopStreaksQuery, { program: useProgram().id }, everyMinute);

  return (
    <DataPanel
      title={t("streaks.top")}
      definition={t("ranking.CURRENT_STREAK.definition")}
      query={query}
      empty={({ leaderboard }) => leaderboard.entries.nodes.length === 0 && t("streaks.none")}
      csv={({ leaderboard }) => ({ name: "top-streaks", rows: leaderboard.entries.nodes.map(entryRow) })}
    >
      {({ leaderboard }) => (
        <>
          <Board by="CURRENT_STREAK" entries={leaderboard.entries.nodes} />
          <Link className="more" href={view.link("/leaderboards")}>
            {t("streaks.wholeBoard")}
          </Link>
        </>
      )}
    </DataPanel>
  );
}
