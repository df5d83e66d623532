import { useTranslation } from "react-i18next";
import { useProgram } from "@/app/session";
import { Stat } from "@/components/Stat";
import { useFormat } from "@/i18n/format";
import { Facts } from "./Facts";
import type { Profile } from "./profile";

const streaks = ["days", "weeks", "months"] as const;
const balances = ["totalDays", "points", "freezes", "makeUpsLeft", "makeUpCards"] as const;

export function Summary({ user }: { user: Profile }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { restDaysPerWeek } = useProgram();
  const instant = (at: string | null) => at && format.instant(at, user.timeZone);
  const facts = {
    [t("user.id")]: user.userId,
    [t("program.timeZone")]: user.timeZone,
    [t(user.firstDayUnknown ? "user.knownSince" : "user.firstCheckIn")]:
      user.firstCheckInOn && format.day(user.firstCheckInOn),
    [t("user.lastCheckIn")]: instant(user.lastCheckInAt),
    [t("user.streakEnds")]: instant(user.days.expiresAt),
    [t("user.amountToday")]: user.goalToday && `${format.number(user.amountToday)} / ${format.number(user.goalToday)}`,
    [t("user.restDaysLeft")]: restDaysPerWeek && `${user.restDaysLeft} / ${restDaysPerWeek}`,
    [t("user.expiring")]: user.expiringPoints
      .map(({ lastDay, points }) => t("user.lasts", { count: points, day: format.day(lastDay) }))
      .join(" · "),
    [t("user.group")]: user.group,
    [t("program.tags")]: user.tags.join(t("program.comma")),
    [t("calendar.state.EXCUSED")]: user.excused.map(format.range).join(" · "),
  };

  return (
    <section className="card summary" aria-label={t("user.summary")}>
      <div className="row">
        <h2>{user.displayName ?? user.userId}</h2>
        <span className={user.checkedInToday ? "badge good" : "badge"}>
          {t(user.checkedInToday ? "user.checkedInToday" : "user.notYetToday")}
        </span>
        {user.suspended && <span className="badge warm">{t("user.suspended")}</span>}
        {user.hidden && <span className="badge warm">{t("user.hidden")}</span>}
        {user.locked && <span className="badge warm">{t("user.locked")}</span>}
      </div>
      <Facts facts={facts} />
      <div className="stats">
        {streaks.map((unit) => (
          <Stat
            key={unit}
            label={t(`user.${unit}`)}
            definition={t(`user.${unit}Definition`)}
            value={format.number(user[unit].current)}
            note={t("user.longest", { longest: user[unit].longest })}
          />
        ))}
        {balances.map((name) => (
          <Stat
            key={name}
            label={t(`user.${name}`)}
            definition={t(`user.${name}Definition`)}
            value={format.number(user[name])}
          />
        ))}
      </div>
    </section>
  );
}
