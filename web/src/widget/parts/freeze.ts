import { html, nothing } from "lit";
import { buyFreeze } from "../actions";
import { icon } from "../icons";
import { isOpenOn, type Purchase, type View } from "../view";
import { describeCost } from "./confirmation";

export function freeze(view: View) {
  const { text, program, user, session } = view;
  const price = program.freezePrice;
  if (price === null || program.maxFreezes === 0) return;
  if (!program.userMay.includes("BUY_FREEZE") || !isOpenOn(program, user.today)) return;

  const terms = text.freezeTerms(describeCost(text, price));
  const refusal = refusalOf(view, price);
  const button = html`<button aria-label=${text.buyFreeze} @click=${() => session.offer(purchase)}>${text.buy}</button>`;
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

const purchase: Purchase = (view) => {
  const { text, program } = view;
  const price = program.freezePrice;
  const terms = price === null ? text.status.NOT_FOR_SALE : text.costs(describeCost(text, price));
  return { question: text.askFreeze, terms, yes: text.buy, action: buyFreeze(view) };
};
