import { type KeyboardEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Day, daysIn, type Range } from "@/app/day";
import { useProgram } from "@/app/session";
import { useFormat } from "@/i18n/format";

export const weeksInRow = 53;

const pitch = 20;
const rowHeight = 8.5 * pitch;
const levels = [0, 1, 2, 3, 4];

/** How many days each arrow key moves. */
const moves: Record<string, number> = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -7, ArrowRight: 7 };

type DayCount = { date: Day; count: number };

const busiestOf = (days: DayCount[]) => days.reduce((best, day) => (day.count > best.count ? day : best));

type Props = {
  label: string;
  /** The date of the top left square, which begins a week. The days may start after it. */
  corner: Day;
  years: number;
  days: DayCount[];
  /** The part of the days that the page is about. */
  range: Range;
};

/** A column for each week, and a row for each year. The pointer, a touch or the arrow keys pick a day to read. */
export function Squares({ label, corner, years, days, range }: Props) {
  const { t } = useTranslation();
  const format = useFormat();
  const { weekStart } = useProgram();
  const [picked, setPicked] = useState<number>();
  const peak = busiestOf(days);
  const busiest = busiestOf(days.filter(({ date }) => date >= range.from));
  const skipped = daysIn({ from: corner, to: days[0]?.date ?? corner }) - 1;
  const current = picked ?? days.length - 1;
  const { date, count } = days[current] ?? peak;
  const reading = `${format.fullDay(date)} · ${t("count.checkIns", { count })}`;

  function move(event: KeyboardEvent) {
    const step = moves[event.key];
    if (!step) return;
    event.preventDefault();
    if (days[current + step]) setPicked(current + step);
  }

  return (
    <>
      <div
        className="scroller year"
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={days.length - 1}
        aria-valuenow={current}
        aria-valuetext={reading}
        onKeyDown={move}
        onFocus={() => setPicked(current)}
      >
        <svg
          viewBox={`${-pitch} ${-pitch} ${(weeksInRow + 1) * pitch} ${years * rowHeight - pitch / 2}`}
          aria-hidden="true"
        >
          {[...Array(years).keys()].flatMap((row) =>
            [0, 2, 4, 6].map((place) => (
              <text key={`${row} ${place}`} x={-pitch} y={row * rowHeight + place * pitch + 14}>
                {format.weekday(place, weekStart)}
              </text>
            )),
          )}
          {days.map(({ date, count }, index) => {
            const week = Math.floor((skipped + index) / 7);
            const column = week % weeksInRow;
            const monthName = date.endsWith("-01-01") ? format.month : format.monthName;
            return (
              <g key={date} transform={`translate(${column * pitch} ${Math.floor(week / weeksInRow) * rowHeight})`}>
                {date.endsWith("-01") && column < weeksInRow - 2 && <text y={-7}>{monthName(date)}</text>}
                <g
                  transform={`translate(0 ${((skipped + index) % 7) * pitch})`}
                  data-picked={index === picked || undefined}
                  onPointerEnter={() => setPicked(index)}
                >
                  <Square level={Math.ceil((4 * count) / peak.count)} />
                </g>
              </g>
            );
          })}
        </svg>
      </div>
      <div className="year-key">
        <span>
          {busiest.count > 0
            ? t("year.busiest", { day: format.day(busiest.date), count: busiest.count })
            : t("range.quiet")}
        </span>
        <b>{picked !== undefined && reading}</b>
        <span>
          {t("year.fewer")}
          {levels.map((level) => (
            <svg key={level} viewBox={`0 0 ${pitch} ${pitch}`} aria-hidden="true">
              <Square level={level} />
            </svg>
          ))}
          {t("year.more")}
        </span>
      </div>
    </>
  );
}

/** A busier day is larger as well as deeper in colour. */
function Square({ level }: { level: number }) {
  const inset = 7.5 - 1.5 * level;
  const side = pitch - 2 * inset;
  return (
    <>
      <rect x={1.5} y={1.5} width={17} height={17} rx={4} fill="var(--wash)" />
      {level > 0 && (
        <rect
          x={inset}
          y={inset}
          width={side}
          height={side}
          rx={side / 4}
          fill="var(--accent)"
          opacity={0.3 + 0.175 * level}
        />
      )}
    </>
  );
}
