import { html, nothing } from "lit";
import type { Day } from "@/app/day";
import { makeUp, repairStreak } from "../actions";
import type { Purchase, View } from "../view";
import { describeCost } from "./confirmation";

export function repair(view: View) {
  const { text, program, user, session } = view;
  const offer = user.repairOffer;
  if (!offer || !program.userMay.includes("MAKE_UP")) return;
  // The user can still earn the points, but can do nothing about any other refusal.
  if (offer.status !== "MADE_UP" && offer.status !== "NOT_ENOUGH_POINTS") return;

  const terms = repairTerms(view);
  const button = html`<button @click=${() => session.offer(repairPurchase)}>${text.repair}</button>`;
  return html`<div class="offer urgent">
    <p>
      <b>${text.repairOffer(offer.streak)}</b>
      ${offer.status === "MADE_UP" ? terms : text.sentences(terms, text.status[offer.status])}
    </p>
    ${offer.status === "MADE_UP" ? button : nothing}
  </div>`;
}

const repairPurchase: Purchase = (view) => ({
  question: view.text.askRepair,
  terms: repairTerms(view),
  yes: view.text.repair,
  action: repairStreak(view),
});

export function makeUpPurchase(date: Day): Purchase {
  return (view) => {
    const { text, program, user } = view;
    const terms =
      user.makeUpCards > 0
        ? text.costs(text.cards(1))
        : text.sentences(text.costs(describeCost(text, program.makeUp.price)), text.makeUpsLeft(user.makeUpsLeft));
    return { question: text.askMakeUp(date), terms, yes: text.makeUp, action: makeUp(view, date) };
  };
}

function repairTerms({ text, user: { repairOffer: offer, makeUpCards } }: View) {
  if (!offer) return text.status.DAY_NOT_MISSED;
  return text.repairTerms(offer.days, describeCost(text, offer.price, Math.min(offer.days, makeUpCards)));
}
