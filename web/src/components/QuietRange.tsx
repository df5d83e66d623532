import { useQuery } from "@tanstack/react-query";
import { CalendarSearch } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { everyMinute } from "@/api/hooks";
import { request } from "@/api/request";
import { earlier, plusDays, type Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { useFormat } from "@/i18n/format";

const ActivityQuery = graphql(`
  query Activity($program: ID!, $from: Date!, $to: Date!) {
    analytics(program: $program) { activeUsers(from: $from, to: $to) }
  }
`);

const AbsentQuery = graphql(`
  query Absent($program: ID!, $range: DateRange!) {
    analytics(program: $program) { segment(where: { not: { anyDay: $range } }) { userIds(first: 1) { nodes } } }
  }
`);

const FirstDayQuery = graphql(`
  query FirstDay($program: ID!, $userId: ID!) {
    user(program: $program, userId: $userId) { firstCheckInOn }
  }
`);

/** For a range without check-ins, finds a day that has one. Otherwise null. */
async function activeDayOutside(program: string, range: Range) {
  const activity = await request(ActivityQuery, { program, ...range });
  if (activity.analytics.activeUsers > 0) return null;
  const absent = await request(AbsentQuery, { program, range });
  const [userId] = absent.analytics.segment.userIds.nodes;
  return userId ? (await request(FirstDayQuery, { program, userId })).user.firstCheckInOn : null;
}

/** Imported history can lie years back, where nobody would think to look. This points to it. */
export function QuietRange({ range }: { range: Range }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today } = useProgram();
  const view = useView();
  const { data: from } = useQuery({
    queryKey: ["activeDayOutside", id, range],
    queryFn: () => activeDayOutside(id, range),
    placeholderData: null,
    ...everyMinute,
  });
  if (!from || from > today) return null;

  return (
    <div className="notice">
      <CalendarSearch />
      <p>{t("range.quiet")}</p>
      <button type="button" onClick={() => view.set({ range: null, from, to: earlier(plusDays(from, 29), today) })}>
        {t("range.goTo", { day: format.day(from) })}
      </button>
    </div>
  );
}
