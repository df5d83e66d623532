import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { graphql } from "@/api/graphql";
import { usePages } from "@/api/hooks";
import { request } from "@/api/request";
import { useView } from "@/app/view";
import { Panel } from "@/components/Panel";
import { Loaded, More } from "@/components/states";
import type { PeriodName, TableName } from "./contest";
import { opening, useTableTitle } from "./tables";

const TablesQuery = graphql(`
  query ContestTables($program: ID!, $contest: String!, $date: Date, $tier: String, $after: String) {
    contestTables(program: $program, contest: $contest, date: $date, tier: $tier, first: 20, after: $after) {
      nodes { id group tier cohort }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

/** A period's groups, or the cohorts of the tier that was chosen. */
export function TableList({ period, shown }: { period: PeriodName; shown: TableName }) {
  const { t } = useTranslation();
  const titleOf = useTableTitle();
  const view = useView();
  // A user who is being looked for may be in any tier.
  const finding = Boolean(view.get("find"));
  const tier = finding ? null : shown.tier;
  const query = usePages(["contest tables", period, tier], async (after, signal) => {
    const { contestTables } = await request(TablesQuery, { ...period, tier, after }, { signal });
    return contestTables ?? { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
  });
  const kind = shown.tier === null ? "groups" : "cohorts";
  const isShown = (table: TableName) => !finding && titleOf(table) === titleOf(shown);

  return (
    <Panel title={t(`contests.${kind}`)} definition={t(`contests.${kind}Definition`)}>
      <Loaded query={query}>
        {(tables) => (
          <div className="row contest-list">
            {tables.map((table) => (
              <Link key={table.id} className="badge" href={view.with(opening(table))} aria-current={isShown(table)}>
                {titleOf(table)}
              </Link>
            ))}
            <More query={query} label={t("contests.more")} />
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
