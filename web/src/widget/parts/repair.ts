import { html, nothing } from "lit";
import type { Day } from "@/app/day";
import { makeUp, repairStreak } from "../actions";
import type { Text } from "../en";
import type { RepairOffer, Reward } from "../operations";
import type { Purchase, View } from "../view";
import { describeCost } from "./confirmation";
import { describeLoss, describeReward } from "./rewards";

export function repair(view: View) {
  const { text, program, user, session } = view;
  const offer = user.repairOffer;
  if (!offer || !program.userMay.includes("MAKE_UP")) return;
  // The user can still earn the points, but can do nothing about any other refusal.
  if (offer.status !== "MADE_UP" && offer.status !== "NOT_ENOUGH_POINTS") return;

  const terms = repairTerms(view, offer);
  const button = html`<button @click=${() => session.offer(repairPurchase(offer))}>${text.repair}</button>`;
  return html`<div class="offer urgent">
    <p>
      <b>${text.repairOffer(offer.streak)}</b>
      ${offer.status === "MADE_UP" ? terms : text.sentences(terms, text.status[offer.status])}
    </p>
    ${offer.status === "MADE_UP" ? button : nothing}
  </div>`;
}

function repairPurchase(offer: RepairOffer): Purchase {
  return (view) => ({
    question: view.text.askRepair,
    terms: view.text.sentences(repairTerms(view, offer), ...effects(view.text, offer.reward)),
    yes: view.text.repair,
    action: repairStreak(view, offer),
  });
}

export function makeUpPurchase(date: Day, { price, reward }: Pick<RepairOffer, "price" | "reward">): Purchase {
  return (view) => {
    const { text, user } = view;
    const cost =
      user.makeUpCards > 0
        ? text.costs(text.cards(1))
        : text.sentences(text.costs(describeCost(text, price)), text.makeUpsLeft(user.makeUpsLeft));
    const terms = text.sentences(cost, ...effects(text, reward));
    return { question: text.askMakeUp(date), terms, yes: text.makeUp, action: makeUp(view, date, { price, reward }) };
  };
}

/** Filling a gap moves later days to other steps of the cycle, which can pay less than those that they had. */
function effects(text: Text, reward: Reward | null) {
  const gain = reward && describeReward(text, reward);
  const loss = reward && describeLoss(text, reward);
  return [...(gain ? [text.willEarn(gain)] : []), ...(loss ? [text.willGiveBack(loss)] : [])];
}

function repairTerms({ text, user: { makeUpCards } }: View, offer: RepairOffer) {
  return text.repairTerms(offer.days, describeCost(text, offer.price, Math.min(offer.days, makeUpCards)));
}
