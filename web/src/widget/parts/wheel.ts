import { html, nothing, svg } from "lit";
import type { Text } from "../en";
import type { Gift } from "../reads";
import { describeReward } from "./rewards";

/** Slices are lettered, since a number would run into the amount beside it. A gift has at most 20 prizes. */
const letter = (index: number) => String.fromCharCode(65 + index);

/**
 * Draws a gift's prizes, turned so that the one that the server drew is under the pointer. The slices are equal, so
 * the list beside them gives the true chances.
 */
export function wheel(text: Text, { name, prizes }: Gift, drawnKey?: string | null) {
  const drawn = prizes.findIndex(({ key }) => key === drawnKey);
  const slice = 360 / prizes.length;
  // Before a draw the pointer rests between two slices.
  const turn = drawn < 0 ? 0 : -(drawn + 0.5) * slice;
  // A slice is one dash of a circle whose stroke is as wide as the wheel's radius.
  const slices = prizes.map(
    (_, index) => svg`<g transform="rotate(${(index + 0.5) * slice})">
      <circle r="25" pathLength="360" stroke-dasharray="${slice} 360" transform="rotate(${-90 - slice / 2})" />
      <text y="-33">${letter(index)}</text>
    </g>`,
  );

  const total = prizes.reduce((sum, { weight, left }) => (left === 0 ? sum : sum + weight), 0);
  const chance = (weight: number) =>
    (weight / total).toLocaleString(text.locale, { style: "percent", maximumSignificantDigits: 3 });
  const rows = prizes.map(
    ({ reward, weight, left }, index) => html`<li aria-current=${index === drawn ? "true" : nothing}>
      <span class="muted">${letter(index)}</span>
      <span>${(reward && describeReward(text, reward)) || text.blank}</span>
      <span class="muted">${left === 0 ? text.gone : chance(weight)}</span>
    </li>`,
  );

  return html`<div class="wheel">
    <svg viewBox="-52 -56 104 108" aria-hidden="true">
      <g class=${drawn < 0 ? nothing : "spun"}><g class="slices" transform="rotate(${turn})">${slices}</g></g>
      <circle class="rim" r="50" />
      <circle r="6" />
      <path d="M-6-56H6L0-43z" />
    </svg>
    <ol aria-label=${text.prizesOf(name)}>${rows}</ol>
  </div>`;
}
