import { uniqBy } from "es-toolkit";
import { useTranslation } from "react-i18next";
import { graphql, type ResultOf } from "@/api/graphql";
import { live, useApi, usePages } from "@/api/hooks";
import { allPages, request } from "@/api/request";
import { useTrimming, useView } from "@/app/view";
import { type Entry, EntryFragment } from "@/components/Board";
import { csvName } from "@/components/csv";
import { DataPanel } from "@/components/Panel";
import { RewardFragment, useRewardParts } from "@/components/reward";
import { Empty, Loaded, More } from "@/components/states";
import { Closing } from "./Closing";
import type { Contest, PeriodName, TableName } from "./contest";
import { type Place, Places } from "./Places";
import { noTable, useTableTitle } from "./tables";
import { moveFor } from "./zones";

const TableQuery = graphql(
  `
  query ContestTable(
    $program: ID!, $contest: String!, $date: Date, $group: String, $tier: String, $cohort: Int, $userId: ID, $finding: Boolean!
  ) {
    now
    standings(program: $program, contest: $contest, date: $date, group: $group, tier: $tier, cohort: $cohort, userId: $userId) {
      id from to closesAt final group tier cohort size
      prizes { toRank reward { ...Reward } }
      moves { fromRank toRank up nextTier }
      entry(userId: $userId) @include(if: $finding) { ...Entry }
    }
  }
`,
  [EntryFragment, RewardFragment],
);

const EntriesQuery = graphql(
  `
  query ContestEntries(
    $program: ID!, $contest: String!, $date: Date, $group: String, $tier: String, $cohort: Int, $first: Int!, $after: String
  ) {
    standings(program: $program, contest: $contest, date: $date, group: $group, tier: $tier, cohort: $cohort) {
      entries(first: $first, after: $after) { nodes { ...Entry } pageInfo { hasNextPage endCursor } }
    }
  }
`,
  [EntryFragment],
);

type Standings = NonNullable<ResultOf<typeof TableQuery>["standings"]>;

type Props = { contest: Contest; period: PeriodName };

/** The table of the user who is being looked for, or else the one that is named. */
export function Table({ table, ...props }: Props & { table: TableName }) {
  const { t } = useTranslation();
  const userId = useView().get("find") || null;
  const choice = userId ? noTable : table;
  const query = useApi(TableQuery, { ...props.period, ...choice, userId, finding: userId !== null }, live);
  useTrimming("find", query.isSuccess && !query.data.standings?.entry);

  return (
    <Loaded query={query}>
      {({ now, standings }) =>
        standings && (!userId || standings.entry) ? (
          <Ranking {...props} standings={standings} now={now} />
        ) : (
          <div className="card">
            <Empty>{userId ? t("contests.absent", { userId }) : t("contests.noPeriod")}</Empty>
          </div>
        )
      }
    </Loaded>
  );
}

const noEntries = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };

/** A user who moves down an open table while it is being read comes twice. */
const eachOnce = (entries: Entry[]) => uniqBy(entries, ({ userId }) => userId);

function Ranking({ contest, period, standings, now }: Props & { standings: Standings; now: string }) {
  const { t } = useTranslation();
  const titleOf = useTableTitle();
  const partsOf = useRewardParts();
  const { id, from, to, final, group, tier, cohort, size, prizes, moves, entry: found } = standings;

  async function readPage(first: number, after: string | null, signal?: AbortSignal) {
    const variables = { ...period, date: from, group, tier, cohort, first, after };
    return (await request(EntriesQuery, variables, { signal })).standings?.entries ?? noEntries;
  }
  // A cohort is shown whole, since its last places matter as much as its first.
  const query = usePages(["contest entries", id, final], (after, signal) => readPage(cohort ? 100 : 25, after, signal));

  const placeOf = (entry: Entry): Place => ({
    ...entry,
    move: moveFor(moves, entry.rank),
    prize: partsOf(prizes.find(({ toRank }) => entry.rank <= toRank)?.reward ?? null).join(t("program.comma")),
  });

  async function rows() {
    const places = eachOnce(await allPages((after) => readPage(100, after))).map(placeOf);
    return places.map(({ rank, userId, displayName, score, move, prize }) => ({
      rank,
      user_id: userId,
      display_name: displayName,
      score,
      prize,
      ...(tier !== null && { next_tier: move?.tier ?? tier }),
      final,
    }));
  }

  return (
    <DataPanel
      title={titleOf(standings)}
      definition={t(`contests.score.${contest.score}`)}
      query={query}
      filter={<Closing closesAt={standings.closesAt} final={final} now={now} />}
      empty={(entries) => entries.length === 0 && t("contests.nobody")}
      csv={() => ({ name: csvName("contest", contest.key, group, tier, cohort?.toString(), { from, to }), rows })}
    >
      {(entries) => (
        <>
          <Places
            places={eachOnce(found ? [...entries, found] : entries).map(placeOf)}
            score={contest.score}
            found={found?.userId}
          />
          <div className="row apart panel-foot">
            <span className="muted">{t("leaderboards.size", { count: size })}</span>
            <More query={query} label={t("contests.more")} />
          </div>
        </>
      )}
    </DataPanel>
  );
}
