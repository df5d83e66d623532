import { useTranslation } from "react-i18next";
import type { Schema } from "@/api/graphql";
import { type Day, monthStart, plusDays, plusMonths } from "@/app/day";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Choice } from "@/components/Choice";
import { Page } from "@/components/Page";
import { Empty } from "@/components/states";
import { UserSearch } from "@/components/UserSearch";
import { useFormat } from "@/i18n/format";
import { Neighbours } from "./Neighbours";
import { Standings } from "./Standings";

/** The previous, current and next board of a dated ranking. Users east of the program are on the next one first. */
function datesOf(by: Schema<"Ranking"> | undefined, today: Day) {
  const steps = [-1, 0, 1];
  if (by === "EARLIEST") return steps.map((step) => plusDays(today, step));
  if (by === "MONTH_DAYS") return steps.map((step) => plusMonths(monthStart(today), step));
  return [];
}

export default function Leaderboards() {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today, leaderboards } = useProgram();
  const view = useView();
  const by = view.oneOf("by", leaderboards) ?? leaderboards[0];
  const dates = datesOf(by, today);
  const date = view.oneOf("date", dates) ?? dates[1];
  const userId = view.get("find");

  if (!by) {
    return (
      <Page title={t("leaderboards.title")}>
        <Empty>{t("leaderboards.allOff")}</Empty>
      </Page>
    );
  }

  const board = { program: id, by, date };
  return (
    <Page
      title={t("leaderboards.title")}
      subtitle={t("leaderboards.subtitle")}
      controls={<UserSearch label={t("leaderboards.find")} userId={userId} onSearch={(find) => view.set({ find })} />}
    >
      <div className="row apart">
        <Choice
          label={t("leaderboards.ranking")}
          options={leaderboards}
          nameOf={(by) => t(`ranking.${by}.name`)}
          value={by}
          onChange={(by) => view.set({ by, date: null, after: null })}
        />
        {date && (
          <Choice
            label={t("leaderboards.period")}
            options={dates}
            nameOf={by === "EARLIEST" ? format.shortDay : format.month}
            value={date}
            onChange={(date) => view.set({ date, after: null })}
          />
        )}
      </div>
      {userId && <Neighbours board={board} userId={userId} />}
      <Standings key={`${by} ${date}`} board={board} />
    </Page>
  );
}
