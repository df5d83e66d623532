import { html } from "lit";
import { icon } from "../icons";
import type { View } from "../view";

/** Warns of the points that expire first. */
export function expiry({ text, user }: View) {
  const soonest = user.expiringPoints.at(0);
  if (!soonest) return;
  return html`<div class="offer">
    ${icon("clock")}
    <p><b>${text.expiring(soonest.points)}</b> ${text.spendBy(soonest.lastDay)}</p>
  </div>`;
}
