import { html, nothing } from "lit";
import { formatDate } from "../dates";
import type { Text } from "../en";
import { type Icon, icon } from "../icons";
import type { Reward } from "../operations";
import { isOpenOn, type View } from "../view";

export function rewards({ text, program, user }: View) {
  const days = user.upcomingRewards.filter(({ date }) => isOpenOn(program, date));
  if (!days.some(({ reward }) => reward)) return;

  const tiles = days.map(({ date, reward }) => {
    const isToday = date === user.today;
    return html`<li aria-current=${isToday ? "date" : nothing}>
      <span class="when">${isToday ? text.today : formatDate(date, text.locale, { weekday: "short" })}</span>
      ${reward ? prize(text, reward) : html`${icon("dash")}<span class="unseen">${text.noReward}</span>`}
    </li>`;
  });
  return html`<div>
    <p class="title" id="rewards">${text.rewards}</p>
    <ol class="rewards" aria-labelledby="rewards">${tiles}</ol>
  </div>`;
}

function prize(text: Text, reward: Reward) {
  const { points, pointsUpTo } = reward;
  const most = pointsUpTo ?? points;
  const number = (count: number) => count.toLocaleString(text.locale);
  const amount = pointsUpTo ? html`${number(points)}–<wbr />${number(pointsUpTo)}` : `+${number(points)}`;
  return html`${icon(iconOf(reward))}
    ${most > 0 ? html`<b>${amount}<span class="unseen"> ${text.pointsUnit(most)}</span></b>` : nothing}
    ${extras(text, reward).map((extra) => html`<small>${extra}</small>`)}`;
}

export function iconOf({ items, makeUpCards, freezes }: Reward): Icon {
  if (items.length > 0) return "gift";
  if (makeUpCards > 0) return "card";
  return freezes > 0 ? "freeze" : "coin";
}

function extras(text: Text, { freezes, makeUpCards, items }: Reward) {
  return [
    ...(freezes > 0 ? [text.freezes(freezes)] : []),
    ...(makeUpCards > 0 ? [text.cards(makeUpCards)] : []),
    ...items
      .filter(({ quantity }) => quantity > 0)
      .map(({ name, quantity }) => (quantity > 1 ? `${name} × ${quantity.toLocaleString(text.locale)}` : name)),
  ];
}

/** Puts what was paid, or will be, into words. */
export function describeReward(text: Text, reward: Reward) {
  const { points, pointsUpTo } = reward;
  const amount = pointsUpTo ? `${points.toLocaleString(text.locale)}–${text.points(pointsUpTo)}` : text.points(points);
  return text.list([...((pointsUpTo ?? points) > 0 ? [amount] : []), ...extras(text, reward)]);
}

/** Puts what a reward takes back into words. Returns "" unless it has negative numbers. */
export const describeLoss = (text: Text, { points, freezes, makeUpCards, items }: Reward) =>
  describeReward(text, {
    points: -points,
    pointsUpTo: null,
    freezes: -freezes,
    makeUpCards: -makeUpCards,
    items: items.map(({ name, quantity }) => ({ name, quantity: -quantity })),
  });
