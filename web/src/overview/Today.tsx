import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import { graphql } from "@/api/graphql";
import { live } from "@/api/hooks";
import { useOutage } from "@/api/outage";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { sum, useFiguresByTag } from "@/components/figures";
import { Stat } from "@/components/Stat";
import { Loaded } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { ByTag } from "./ByTag";
import { Change } from "./Change";
import { type Counts, datesFrom, useHourName } from "./hours";

const earlierDays = ["yesterday", "weekAgo"] as const;

export function Today({ counts }: { counts: Counts }) {
  const { t } = useTranslation();
  const format = useFormat();
  const view = useView();

  return (
    <div className="card stats today">
      <Stat
        label={t("today.checkIns")}
        definition={t("today.checkInsDefinition")}
        value={format.number(counts.today.checkIns)}
        note={<Liveness />}
      />
      {earlierDays.map((name) => (
        <EarlierDay key={name} name={name} counts={counts} />
      ))}
      <Stat
        label={t("streaks.ending")}
        definition={t("streaks.endingDefinition")}
        value={format.number(counts.ending)}
        note={<Link href={view.link("/segments")}>{t("streaks.seeWho")}</Link>}
      />
    </div>
  );
}

function Liveness() {
  const { t } = useTranslation();
  return useOutage() ? t("today.stale") : <span className="live">{t("today.live")}</span>;
}

/** An earlier day up to the hour that today has reached, or the whole of it where its hours are unknown. */
function EarlierDay({ name, counts }: { name: (typeof earlierDays)[number]; counts: Counts }) {
  const { t } = useTranslation();
  const format = useFormat();
  const hourName = useHourName();
  const { hoursOver, today } = counts;
  const { date, checkIns, hours } = counts[name];

  if (!hours || !today.hours || hoursOver < 1) {
    return (
      <Stat
        label={t(`today.${name}`)}
        definition={t(`today.${name}Definition`)}
        value={format.number(checkIns)}
        note={t("today.wholeDay", { day: format.shortDay(date) })}
      />
    );
  }
  const time = hourName(hoursOver);
  const then = sum(hours.slice(0, hoursOver));
  const now = sum(today.hours.slice(0, hoursOver));
  return (
    <Stat
      label={t(`today.${name}By`, { time })}
      definition={t("today.sameHourDefinition", { day: format.shortDay(date), time, today: now })}
      value={format.number(then)}
      note={
        <>
          <Change from={then} to={now} label={(change) => t("today.change", { change })} />
          <span>{t("today.inAll", { checkIns })}</span>
        </>
      }
    />
  );
}

const TagTodayQuery = graphql(`
  query TagToday($program: ID!, $where: SegmentInput, $today: Date!, $yesterday: Date!, $weekAgo: Date!) {
    analytics(program: $program, where: $where) {
      totalUsers
      today: activeUsers(from: $today, to: $today)
      yesterday: activeUsers(from: $yesterday, to: $yesterday)
      weekAgo: activeUsers(from: $weekAgo, to: $weekAgo)
    }
  }
`);

/** Hours are not counted by tag, so each figure says how much of its day it covers. */
export function TagToday({ tags }: { tags: string[] }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { id, today } = useProgram();
  const dates = datesFrom(today);
  const query = useFiguresByTag(TagTodayQuery, { program: id, ...dates }, tags, live);

  return (
    <Loaded query={query}>
      {(sides) => {
        const values = (name: keyof typeof dates | "totalUsers") => (
          <ByTag sides={sides}>{(side) => format.number(side[name])}</ByTag>
        );
        return (
          <div className="card stats today">
            <Stat
              label={t("today.checkIns")}
              definition={t("today.checkInsDefinition")}
              value={values("today")}
              note={<Liveness />}
            />
            {earlierDays.map((name) => (
              <Stat
                key={name}
                label={t(`today.${name}`)}
                definition={t(`today.${name}Definition`)}
                value={values(name)}
                note={t("today.wholeDay", { day: format.shortDay(dates[name]) })}
              />
            ))}
            <Stat label={t("tags.users")} definition={t("tags.usersDefinition")} value={values("totalUsers")} />
          </div>
        );
      }}
    </Loaded>
  );
}
