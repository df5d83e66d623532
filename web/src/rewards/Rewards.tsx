import "./rewards.css";
import { useTranslation } from "react-i18next";
import { type Day, later, type Range } from "@/app/day";
import { useCoverage } from "@/app/range";
import { useProgram } from "@/app/session";
import { useTags } from "@/app/tags";
import { RangePage } from "@/components/RangePage";
import { Loaded } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { Items } from "./Items";
import { PaidPerUser, PointsByDay } from "./Points";
import { SecondChances } from "./SecondChances";
import { Statement } from "./Statement";
import { Stock } from "./Stock";
import { PointsHeld, Totals } from "./Totals";

export default function Rewards() {
  const { t } = useTranslation();
  const { today } = useProgram();
  const coverage = useCoverage();
  const { chosen } = useTags();
  // Gifts, purchases and adjustments go on after the last check-in.
  const allTime = { from: coverage.data?.analytics.totalsFrom ?? today, to: today };

  return (
    <RangePage
      title={t("rewards.title")}
      usual="30d"
      allTime={allTime}
      filters={
        chosen.length > 0 && (
          <p className="notice">{t("rewards.notByTag", { tags: chosen.join(t("program.comma")) })}</p>
        )
      }
    >
      {(range) => (
        <Loaded query={coverage}>
          {({ analytics }) => (
            <div className="stack">
              <Counted range={range} totalsFrom={analytics.totalsFrom ?? range.from} />
              <div className="columns">
                <Statement range={range} />
                <Stock />
              </div>
            </div>
          )}
        </Loaded>
      )}
    </RangePage>
  );
}

/** Before `totalsFrom` the API answers zeros, which would read as days on which nothing was paid. They are left out. */
function Counted({ range, totalsFrom }: { range: Range; totalsFrom: Day }) {
  const { t } = useTranslation();
  const format = useFormat();
  const counted = { from: later(range.from, totalsFrom), to: range.to };
  const notice = range.from < totalsFrom && (
    <p className="notice">{t("rewards.countedFrom", { day: format.day(totalsFrom) })}</p>
  );
  if (range.to < totalsFrom) {
    return (
      <>
        {notice}
        <div className="card stats">
          <PointsHeld />
        </div>
      </>
    );
  }
  return (
    <>
      {notice}
      <Totals range={counted} />
      <PointsByDay range={counted} />
      <div className="columns">
        <PaidPerUser range={counted} />
        <Items range={counted} />
      </div>
      <SecondChances range={counted} />
    </>
  );
}
