import { html, nothing } from "lit";
import { formatDate } from "../dates";
import type { Text } from "../en";
import type { Board, Entry } from "../reads";
import type { Session } from "../session";
import { hasEnded, type View } from "../view";

export function board(view: View) {
  const { text, session } = view;
  const { board } = session;
  if (!board) return;
  // Nobody can join the board of a program that has ended.
  if (hasEnded(view)) return board.entries.length === 0 ? undefined : ranks(text, board);
  return ranks(text, board, absence(view, board.entries));
}

/** Says why the user is not among the entries, if they are not. */
export function absence({ text, user }: View, entries: Entry[]) {
  if (entries.some(({ isMe }) => isMe)) return;
  if (entries.length === 0) return text.emptyBoard;
  return user.hidden ? text.hidden : text.unranked;
}

/** The whole widget, when it has a board and no user. */
export function lobby(text: Text, { board, outage }: Session) {
  if (!board) return;
  const note = board.entries.length === 0 ? text.emptyBoard : undefined;
  return ranks(text, board, outage ? text.outOfDate : note);
}

function ranks(text: Text, board: Board, note?: string) {
  const { by, group, entries } = board;
  const rows = entries.map((entry) => row(text, entry, describeScore(text, board, entry)));
  return html`<div class="board">
    <p class="title" id="board">${text.ranking[by]}${group ? html` · <bdi>${group}</bdi>` : nothing}</p>
    ${rows.length > 0 ? html`<ul aria-labelledby="board">${rows}</ul>` : nothing}
    ${note ? html`<p class="muted">${note}</p>` : nothing}
  </div>`;
}

export function row(text: Text, { rank, userId, isMe, displayName }: Entry, score: string, mark: unknown = nothing) {
  const isAlias = !isMe && userId.startsWith("~");
  // bdi keeps a name in a right-to-left script from reordering its row.
  return html`<li aria-current=${isMe ? "true" : nothing}>
    <span class="rank" data-rank=${rank}>${rank.toLocaleString(text.locale)}</span>
    <bdi>${displayName ?? (isAlias ? text.anonymous : userId)}</bdi>
    ${isMe ? html`<span class="you">${text.you}</span>` : nothing} ${mark}
    <b>${score}</b>
  </li>`;
}

function describeScore(text: Text, { by }: Board, { score, timeOfDay }: Entry) {
  if (timeOfDay) return formatDate(Date.parse(`1970-01-01T${timeOfDay}Z`), text.locale, { timeStyle: "medium" });
  return by === "POINTS" || by === "WEEK_AMOUNT" ? score.toLocaleString(text.locale) : text.days(score);
}
