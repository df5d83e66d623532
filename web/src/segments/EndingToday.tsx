import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { request } from "@/api/request";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { csvName } from "@/components/csv";
import { SelectField } from "@/components/fields";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";
import { type IdList, idCsv, preview, UserIds } from "./UserIds";

const EndingQuery = graphql(`
  query Ending($program: ID!, $at: DateTime!, $minLength: Int!, $first: Int!, $after: String) {
    analytics(program: $program) {
      count: expiringStreakCount(at: $at, minLength: $minLength)
      ids: expiringStreaks(at: $at, minLength: $minLength, first: $first, after: $after) {
        nodes
        pageInfo { hasNextPage endCursor }
      }
    }
  }
`);

const lengths = ["1", "3", "7", "14", "30"];

export function EndingToday() {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today, dayEndsAt, timeZone } = useProgram();
  const view = useView();
  const length = view.oneOf("length", lengths) ?? "1";
  const streaks = { program: id, at: dayEndsAt, minLength: Number(length) };
  const query = useApi(EndingQuery, { ...streaks, first: preview });
  const list: IdList = {
    name: csvName(`streaks-of-${length}-or-more-ending`, today),
    page: async (paging) => (await request(EndingQuery, { ...streaks, ...paging })).analytics.ids,
  };

  return (
    <DataPanel
      title={t("streaks.ending")}
      definition={t("streaks.endingDefinition")}
      filter={
        <SelectField
          label={t("streaks.length")}
          options={lengths}
          nameOf={(length) => t("streaks.atLeast", { count: Number(length) })}
          value={length}
          onChange={(length) => view.set({ length })}
        />
      }
      query={query}
      empty={({ analytics }) => analytics.count === 0 && t("streaks.noneEnding")}
      csv={() => idCsv(list)}
    >
      {({ analytics }) => (
        <UserIds
          count={analytics.count}
          note={t("streaks.endBy", { instant: format.instant(dayEndsAt, timeZone) })}
          ids={analytics.ids.nodes}
          list={list}
        />
      )}
    </DataPanel>
  );
}
