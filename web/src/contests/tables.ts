import { useTranslation } from "react-i18next";
import { useView } from "@/app/view";
import type { Contest, TableName } from "./contest";

/** The change of the URL that leaves no table chosen. */
export const noTable = { group: null, tier: null, cohort: null };

/** The change of the URL that opens a table. */
export const opening = ({ group, tier, cohort }: TableName) => ({
  group,
  tier,
  cohort: cohort === null ? null : String(cohort),
  find: null,
});

/** The table that the URL names, if this contest can have it. */
export function useChosenTable({ among, league }: Contest): TableName | undefined {
  const view = useView();
  const group = view.get("group");
  const tier = view.oneOf("tier", league?.tiers ?? []);
  if (among === "GROUP" && group) return { ...noTable, group };
  if (tier) return { ...noTable, tier, cohort: Number(view.get("cohort")?.match(/^[1-9]\d{0,8}$/)?.[0] ?? 1) };
  return undefined;
}

export function useTableTitle() {
  const { t } = useTranslation();
  return ({ group, tier, cohort }: TableName) =>
    group ?? (tier === null || cohort === null ? t("contests.everyone") : t("contests.cohort", { tier, cohort }));
}
