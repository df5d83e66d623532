import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { keepLast, useApi } from "@/api/hooks";
import { request } from "@/api/request";
import { useProgram } from "@/app/session";
import { csvName } from "@/components/csv";
import { DataPanel, Panel } from "@/components/Panel";
import { Empty } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { type Group, isComplete, segmentInput } from "./rule";
import { type IdList, idCsv, preview, UserIds } from "./UserIds";

const MatchesQuery = graphql(`
  query Matches($program: ID!, $where: SegmentInput!, $first: Int!, $after: String) {
    analytics(program: $program) {
      totalUsers
      segment(where: $where) {
        count
        userIds(first: $first, after: $after) { nodes pageInfo { hasNextPage endCursor } }
      }
    }
  }
`);

export function Matches({ group }: { group: Group }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today } = useProgram();
  const segment = { program: id, where: segmentInput(group) };
  const query = useApi(MatchesQuery, { ...segment, first: preview }, { ...keepLast, enabled: isComplete(group) });
  const heading = { title: t("segments.matches"), definition: t("segments.matchesDefinition") };
  const list: IdList = {
    name: csvName("segment", today),
    page: async (paging) => (await request(MatchesQuery, { ...segment, ...paging })).analytics.segment.userIds,
  };

  if (!isComplete(group)) {
    return (
      <Panel {...heading}>
        <Empty>{t("segments.incomplete")}</Empty>
      </Panel>
    );
  }
  return (
    <DataPanel
      {...heading}
      query={query}
      empty={({ analytics }) => analytics.segment.count === 0 && t("segments.nobody")}
      csv={() => idCsv(list)}
    >
      {({ analytics: { segment, totalUsers } }) => (
        <UserIds
          count={segment.count}
          note={t("segments.share", { share: format.percent(segment.count / totalUsers), count: totalUsers })}
          ids={segment.userIds.nodes}
          list={list}
        />
      )}
    </DataPanel>
  );
}
