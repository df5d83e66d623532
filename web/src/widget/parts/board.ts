import { html, nothing } from "lit";
import { clockTime } from "@/app/clock";
import { formatDate } from "../dates";
import type { Text } from "../en";
import type { Board, Entry } from "../reads";
import type { Session } from "../session";
import { hasEnded, type View } from "../view";

export function board(view: View) {
  const { text, user, session } = view;
  const { board } = session;
  if (!board) return;
  const isEmpty = board.entries.length === 0;
  // Nobody can join the board of a program that has ended.
  if (hasEnded(view)) return isEmpty ? undefined : ranks(text, board);
  if (board.own) return ranks(text, board);
  const absence = user.hidden ? text.hidden : text.unranked;
  return ranks(text, board, isEmpty ? text.emptyBoard : absence);
}

/** The whole widget, when it has a board and no user. */
export function lobby(text: Text, { board, outage }: Session) {
  if (!board) return;
  const note = board.entries.length === 0 ? text.emptyBoard : undefined;
  return ranks(text, board, outage ? text.outOfDate : note);
}

function ranks(text: Text, board: Board, note?: string) {
  const { by, group, entries, own } = board;
  const isOwn = ({ userId }: Entry) => userId === own?.userId;
  const shown = own && !entries.some(isOwn) ? [...entries, own] : entries;

  // bdi keeps a name in a right-to-left script from reordering its row.
  const rows = shown.map(
    (entry) => html`<li aria-current=${isOwn(entry) ? "true" : nothing}>
      <span class="rank" data-rank=${entry.rank}>${entry.rank.toLocaleString(text.locale)}</span>
      <bdi>${entry.displayName ?? entry.userId}</bdi>
      ${isOwn(entry) ? html`<span class="you">${text.you}</span>` : nothing}
      <b>${describeScore(text, board, entry)}</b>
    </li>`,
  );
  return html`<div class="board">
    <p class="title" id="board">${text.ranking[by]}${group ? html` · <bdi>${group}</bdi>` : nothing}</p>
    ${rows.length > 0 ? html`<ul aria-labelledby="board">${rows}</ul>` : nothing}
    ${note ? html`<p class="muted">${note}</p>` : nothing}
  </div>`;
}

function describeScore(text: Text, { by, date, days }: Board, { score, timeZone }: Entry) {
  if (by === "EARLIEST" && date && days) {
    const time = clockTime(date, score, { ...days, timeZone: timeZone ?? days.timeZone });
    return formatDate(time, text.locale, { timeStyle: "medium" });
  }
  return by === "POINTS" || by === "WEEK_AMOUNT" ? score.toLocaleString(text.locale) : text.days(score);
}
