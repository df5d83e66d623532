import { html, nothing } from "lit";
import { buyFreeze } from "../actions";
import { icon } from "../icons";
import { canTakePart, type Purchase, type View } from "../view";
import { describeCost } from "./confirmation";

export function freeze(view: View) {
  const { text, program, session } = view;
  const price = program.freezePrice;
  if (price === null || program.maxFreezes === 0) return;
  if (!program.userMay.includes("BUY_FREEZE") || !canTakePart(view)) return;

  const terms = text.freezeTerms(describeCost(text, price));
  const refusal = refusalOf(view, price);
  const button = html`<button aria-label=${text.buyFreeze} @click=${() => session.offer(purchase(price))}>${text.buy}</button>`;
  return html`<div class="offer">
    ${icon("freeze")}
    <p><b>${text.freeze}</b> ${refusal ? text.sentences(terms, refusal) : terms}</p>
    ${refusal ? nothing : button}
  </div>`;
}

function refusalOf({ text, program, user }: View, price: number) {
  if (user.freezes >= program.maxFreezes) return text.status.FREEZES_OUT_OF_RANGE;
  return price > 0 && user.points < price ? text.status.NOT_ENOUGH_POINTS : undefined;
}

function purchase(price: number): Purchase {
  return (view) => {
    const { text } = view;
    const terms = text.costs(describeCost(text, price));
    return { question: text.askFreeze, terms, yes: text.buy, action: buyFreeze(view, price) };
  };
}
