import { Check, ChevronLeft, ChevronRight, type LucideIcon, Plus, Snowflake } from "lucide-react";
import { useTranslation } from "react-i18next";
import { graphql, type Schema } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { type Day, weekday } from "@/app/day";
import { useProgram } from "@/app/session";
import { useView } from "@/app/view";
import { Legend } from "@/components/chart";
import { IconButton } from "@/components/IconButton";
import { DataPanel } from "@/components/Panel";
import { useFormat } from "@/i18n/format";
import type { Profile } from "./profile";

const CalendarQuery = graphql(`
  query Calendar($program: ID!, $userId: ID!, $from: Date!, $to: Date!) {
    calendar(program: $program, userId: $userId, from: $from, to: $to) { days { date state } }
  }
`);

type State = Schema<"DayState">;
type CalendarDay = { date: Day; state: State };

const icons: Partial<Record<State, LucideIcon>> = { CHECKED_IN: Check, MADE_UP: Plus, FROZEN: Snowflake };
const explained = ["CHECKED_IN", "MADE_UP", "FROZEN", "MISSED"] as const;

const yearOf = (day: Day) => Number(day.slice(0, 4));

/** The year on screen: the one in the URL, else the one in which the user was last seen. */
export function useYear({ userId, today, firstCheckInOn, lastCheckInAt, days }: Profile) {
  const first = yearOf(firstCheckInOn ?? today);
  const last = yearOf(today);
  const lastSeen = days.current > 0 ? today : (lastCheckInAt ?? firstCheckInOn ?? today);
  const asked = Number(useView().get("year")) || yearOf(lastSeen);
  const number = Math.min(Math.max(asked, first), last);
  const query = useApi(CalendarQuery, {
    program: useProgram().id,
    userId,
    from: `${number}-01-01`,
    to: `${number}-12-31`,
  });
  return { number, first, last, query, days: query.data?.calendar.days ?? [] };
}

export function Calendar({ year }: { year: ReturnType<typeof useYear> }) {
  const { t } = useTranslation();
  const format = useFormat();
  const view = useView();
  const { number, first, last, query, days } = year;
  const months = days.map(({ date }) => date).filter((date) => date.endsWith("-01"));
  const turn = (by: number) => () => view.set({ year: String(number + by) });

  return (
    <DataPanel
      title={t("calendar.title", { year: number })}
      definition={t("calendar.definition")}
      controls={
        <>
          <IconButton icon={ChevronLeft} label={t("calendar.earlier")} disabled={number === first} onClick={turn(-1)} />
          <IconButton icon={ChevronRight} label={t("calendar.later")} disabled={number === last} onClick={turn(1)} />
        </>
      }
      query={query}
      csv={() => ({ name: `calendar-${number}`, rows: days })}
    >
      {() => (
        <>
          <div className="months">
            {months.map((start) => (
              <Month key={start} start={start} days={days.filter(({ date }) => date.startsWith(start.slice(0, 7)))} />
            ))}
          </div>
          <Legend>
            {explained.map((state) => (
              <li key={state}>
                <span className="day" data-state={state}>
                  <StateIcon state={state} />
                </span>
                {t(`calendar.state.${state}`)}
                <b>{format.number(days.filter((day) => day.state === state).length)}</b>
              </li>
            ))}
          </Legend>
        </>
      )}
    </DataPanel>
  );
}

function Month({ start, days }: { start: Day; days: CalendarDay[] }) {
  const { t } = useTranslation();
  const format = useFormat();

  return (
    <div className="month">
      <h3>{format.monthName(start)}</h3>
      {[0, 1, 2, 3, 4, 5, 6].map((index) => (
        <small key={index} aria-hidden>
          {format.weekday(index)}
        </small>
      ))}
      {days.map(({ date, state }) => (
        <span
          key={date}
          className="day"
          role="img"
          title={`${format.day(date)} · ${t(`calendar.state.${state}`)}`}
          data-state={state}
          style={{ gridColumn: weekday(date) + 1 }}
        >
          {icons[state] ? <StateIcon state={state} /> : Number(date.slice(8))}
        </span>
      ))}
    </div>
  );
}

function StateIcon({ state }: { state: State }) {
  const Icon = icons[state];
  return Icon && <Icon />;
}
