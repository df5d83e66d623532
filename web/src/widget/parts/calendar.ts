import { html, nothing } from "lit";
import type { Schema } from "@/api/graphql";
import { formatDate, monthStart } from "../dates";
import { type Icon, icon } from "../icons";
import type { CalendarDay } from "../operations";
import { isOpenOn, type View } from "../view";
import { makeUpPurchase } from "./repair";

/** In the order of `getUTCDay`. */
const weekdays: Schema<"Weekday">[] = ["SUNDAY", "MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY"];

/** The states that the legend explains. Each has a mark, so that colour is not the only sign. */
const marks: Partial<Record<Schema<"DayState">, Icon>> = { MADE_UP: "check", FROZEN: "freeze", EXCUSED: "dash" };

export function calendar(view: View) {
  const { text, program, user, session } = view;
  const { from, days } = user.calendar;
  const blanks = (new Date(from).getUTCDay() - weekdays.indexOf(program.weekStart) + 7) % 7;
  const columns = [0, 1, 2, 3, 4, 5, 6];
  const weeks = Array.from({ length: Math.ceil((blanks + days.length) / 7) }, (_, week) =>
    columns.map((column) => days[week * 7 + column - blanks]),
  );
  const heads = columns.map((column) => {
    const date = Date.parse(from) + (column - blanks) * 86_400_000;
    return html`<th scope="col">${formatDate(date, text.locale, { weekday: "short" })}</th>`;
  });

  const thisMonth = monthStart(user.today);
  const turn = (months: number) => {
    const month = monthStart(from, months);
    session.showMonth(month < thisMonth ? month : null);
  };
  return html`<div class="calendar">
    <div class="month">
      <p class="title" id="month" aria-live="polite">${formatDate(from, text.locale, { year: "numeric", month: "long" })}</p>
      <button aria-label=${text.earlierMonth} @click=${() => turn(-1)}>${icon("left")}</button>
      <button aria-label=${text.laterMonth} aria-disabled=${from >= thisMonth} @click=${() => turn(1)}>${icon("right")}</button>
    </div>
    <table aria-labelledby="month">
      <thead><tr>${heads}</tr></thead>
      <tbody>${weeks.map((week) => html`<tr>${week.map((day) => html`<td>${day && cell(view, day)}</td>`)}</tr>`)}</tbody>
    </table>
    ${legend(view)}
  </div>`;
}

const canMakeUp = ({ program }: View, day: CalendarDay) =>
  day.makeUpOffer?.status === "MADE_UP" && program.userMay.includes("MAKE_UP");

function stateOf({ program }: View, { date, state, dayOff }: CalendarDay) {
  // A day on which nobody could check in is left as blank as one that is yet to come.
  if (!isOpenOn(program, date)) return state === "MISSED" || state === "OPEN" ? "FUTURE" : state;
  return state === "FUTURE" && dayOff ? "EXCUSED" : state;
}

function cell(view: View, day: CalendarDay) {
  const { text, user, session } = view;
  const { date, makeUpOffer } = day;
  const state = stateOf(view, day);
  const number = Number(date.slice(8));
  if (makeUpOffer && canMakeUp(view, day)) {
    const offer = () => session.offer(makeUpPurchase(date, makeUpOffer));
    return html`<button class="day" aria-label=${text.makeUpDay(date)} @click=${offer}>${number}${icon("plus")}</button>`;
  }
  const mark = marks[state];
  return html`<span class="day" data-state=${state} aria-current=${date === user.today ? "date" : nothing}
    >${number}${mark && icon(mark)}<span class="unseen"> ${text.state[state]}</span></span
  >`;
}

function legend(view: View) {
  const { text, user } = view;
  const { days } = user.calendar;
  const keys = [...new Set(days.map((day) => stateOf(view, day)))].flatMap((state) => {
    const mark = marks[state];
    return mark ? [html`<li data-state=${state}>${icon(mark)}${text.state[state]}</li>`] : [];
  });
  if (days.some((day) => canMakeUp(view, day))) keys.push(html`<li>${icon("plus")}${text.canMakeUp}</li>`);
  return keys.length > 0 ? html`<ul class="legend" aria-hidden="true">${keys}</ul>` : nothing;
}
