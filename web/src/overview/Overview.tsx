import "./overview.css";
import { useTranslation } from "react-i18next";
import { live, useApi } from "@/api/hooks";
import { plusDays } from "@/app/day";
import { useRange } from "@/app/range";
import { useProgram } from "@/app/session";
import { Page } from "@/components/Page";
import { QuietRange } from "@/components/QuietRange";
import { RangePicker } from "@/components/RangePicker";
import { Loaded } from "@/components/states";
import { TopStreaks } from "@/components/TopStreaks";
import { useFormat } from "@/i18n/format";
import { FirstCheckIn } from "./FirstCheckIn";
import { StreakLengths } from "./StreakLengths";
import { Today, TodayQuery } from "./Today";
import { Trend } from "./Trend";
import { YearMap } from "./YearMap";

export function Overview() {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today, dayEndsAt, timeZone, leaderboards } = useProgram();
  const { range, preset } = useRange("30d");
  const query = useApi(
    TodayQuery,
    { program: id, today, yesterday: plusDays(today, -1), weekAgo: plusDays(today, -7), dayEndsAt },
    live,
  );
  const isNew = query.data?.analytics.totalUsers === 0;

  return (
    <Page
      title={t("overview.title")}
      subtitle={`${format.fullDay(today)} · ${timeZone}`}
      controls={!isNew && <RangePicker range={range} preset={preset} />}
    >
      {isNew ? <FirstCheckIn /> : <Loaded query={query}>{(counts) => <Today counts={counts} />}</Loaded>}
      {query.data && !isNew && (
        <>
          <QuietRange range={range} />
          <Trend range={range} />
          <YearMap to={range.to} />
          <div className="columns">
            <StreakLengths />
            {leaderboards.includes("CURRENT_STREAK") && <TopStreaks />}
          </div>
        </>
      )}
    </Page>
  );
}
