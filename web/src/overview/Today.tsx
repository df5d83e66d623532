import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { graphql, type ResultOf } from "@/api/graphql";
import { plusDays } from "@/app/day";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Stat } from "@/components/Stat";
import { useFormat } from "@/i18n/format";

export const TodayQuery = graphql(`
  query Today($program: ID!, $today: Date!, $yesterday: Date!, $weekAgo: Date!, $dayEndsAt: DateTime!) {
    today: dailyCount(program: $program, date: $today)
    yesterday: dailyCount(program: $program, date: $yesterday)
    weekAgo: dailyCount(program: $program, date: $weekAgo)
    analytics(program: $program) { totalUsers expiringStreakCount(at: $dayEndsAt) }
  }
`);

export function Today({ counts }: { counts: ResultOf<typeof TodayQuery> }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { today } = useProgram();
  const view = useView();

  return (
    <div className="card stats today">
      <Stat
        label={t("today.checkIns")}
        definition={t("today.checkInsDefinition")}
        value={format.number(counts.today)}
        note={<span className="live">{t("today.live")}</span>}
      />
      <Stat
        label={t("today.yesterday")}
        definition={t("today.yesterdayDefinition")}
        value={format.number(counts.yesterday)}
        note={format.shortDay(plusDays(today, -1))}
      />
      <Stat
        label={t("today.weekAgo")}
        definition={t("today.weekAgoDefinition")}
        value={format.number(counts.weekAgo)}
        note={format.shortDay(plusDays(today, -7))}
      />
      <Stat
        label={t("streaks.ending")}
        definition={t("streaks.endingDefinition")}
        value={format.number(counts.analytics.expiringStreakCount)}
        note={<Link href={view.link("/segments")}>{t("streaks.seeWho")}</Link>}
      />
    </div>
  );
}
