import { html, nothing } from "lit";
import { type Icon, icon } from "../icons";
import { hasEnded, type View } from "../view";

export function streak(view: View) {
  const { text, user } = view;
  const { current, longest } = user.streak;
  const held: [Icon, number, (count: number) => string][] = [
    ["coin", user.points, text.points],
    ["freeze", user.freezes, text.freezes],
    ["card", user.makeUpCards, text.cards],
  ];
  const invitation = hasEnded(view) ? nothing : text.noStreakYet;
  const balances = held
    .filter(([, count]) => count !== 0)
    .map(([name, count, describe]) => html`<li>${icon(name)}${describe(count)}</li>`);

  return html`<div class="streak">
    <span class="emblem ${current > 0 ? "lit" : ""}">${icon("flame")}</span>
    <div>
      <p class="length"><b>${current.toLocaleString(text.locale)}</b> ${text.streak}</p>
      <p class="muted">${longest > 0 ? text.longest(longest) : invitation}</p>
    </div>
    ${balances.length > 0 ? html`<ul class="balances">${balances}</ul>` : nothing}
    ${user.points < 0 ? html`<p class="muted owing">${text.belowZero}</p>` : nothing}
  </div>`;
}
