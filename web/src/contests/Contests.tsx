import "./contests.css";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { isDay } from "@/app/day";
import { useAbilities, useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Page } from "@/components/Page";
import { Empty, Loaded } from "@/components/states";
import { UserSearch } from "@/components/UserSearch";
import { type Contest, ContestsQuery, type PeriodName, type TableName } from "./contest";
import { Periods } from "./Periods";
import { Rules } from "./Rules";
import { Table } from "./Table";
import { TableList } from "./TableList";
import { Tiers } from "./Tiers";
import { noTable, useChosenTable } from "./tables";

const PeriodQuery = graphql(`
  query Period($program: ID!, $contest: String!, $date: Date) {
    period: contestTables(program: $program, contest: $contest, date: $date, first: 1) {
      from to tiers { tier seats cohorts } nodes { group tier cohort }
    }
  }
`);

export default function Contests() {
  const { t } = useTranslation();
  const view = useView();
  const query = useApi(ContestsQuery, { program: useProgram().id });
  const contests = query.data?.program.contests ?? [];
  const contest = contests.find(({ key }) => key === view.get("contest")) ?? contests[0];

  const controls = contest && (
    <>
      <select
        aria-label={t("contests.contest")}
        value={contest.key}
        onChange={({ target }) => view.set({ ...noTable, contest: target.value, date: null })}
      >
        {contests.map(({ key, name }) => (
          <option key={key} value={key}>
            {name}
          </option>
        ))}
      </select>
      <UserSearch
        label={t("leaderboards.find")}
        userId={view.get("find")}
        onSearch={(find) => view.set({ ...noTable, find })}
      />
    </>
  );

  return (
    <Page title={t("contests.title")} subtitle={t("contests.subtitle")} controls={controls}>
      <Loaded query={query}>{() => (contest ? <Period contest={contest} /> : <NoContests />)}</Loaded>
    </Page>
  );
}

function NoContests() {
  const { t } = useTranslation();
  const { editPrograms } = useAbilities();
  const view = useView();
  return (
    <Empty>
      {t("contests.none")} {editPrograms && <Link href={view.link("/program")}>{t("contests.addOne")}</Link>}
    </Empty>
  );
}

function Period({ contest }: { contest: Contest }) {
  const { t } = useTranslation();
  const date = useView().get("date");
  const name: PeriodName = { program: useProgram().id, contest: contest.key, date: isDay(date) ? date : null };
  const query = useApi(PeriodQuery, name);
  const chosen = useChosenTable(contest);

  return (
    <div className="stack">
      <Periods name={name} dates={query.data?.period} />
      <Loaded query={query}>
        {({ period }) => {
          const table: TableName | undefined = chosen ?? period?.nodes[0];
          return (
            <div className="columns with-aside">
              {period && table ? (
                <Table contest={contest} period={name} table={table} />
              ) : (
                <div className="card">
                  <Empty>{t(period ? "contests.nobody" : "contests.noPeriod")}</Empty>
                </div>
              )}
              <div className="stack">
                {period && contest.league && <Tiers contest={contest} dates={period} tiers={period.tiers} />}
                {period && table && contest.among !== "EVERYONE" && <TableList period={name} shown={table} />}
                <Rules contest={contest} />
              </div>
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}
