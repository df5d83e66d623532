import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { claim } from "../actions";
import { formatInstant } from "../dates";
import type { Text } from "../en";
import { icon } from "../icons";
import type { Gift } from "../reads";
import { canTakePart, type Purchase, type View } from "../view";
import { describeGain } from "./notice";
import { describeReward, iconOf } from "./rewards";
import { wheel } from "./wheel";

export function gifts(view: View) {
  const { text, gifts } = view;
  if (gifts.length === 0 || !canTakePart(view)) return;
  return html`<div>
    <p class="title" id="gifts">${text.gifts}</p>
    <ul class="offers" aria-labelledby="gifts">${gifts.map((gift) => row(view, gift))}</ul>
  </div>`;
}

function row(view: View, gift: Gift) {
  const { text, session } = view;
  const { name, reward, price, prizes, claimStatus, nextClaimAt } = gift;
  const outcome = session.outcome?.gift?.key === gift.key ? session.outcome : undefined;
  // On a phone the notice is out of sight from here, so the row says what was paid too.
  const gain = outcome && describeGain(text, outcome);
  const summary = html`<span class=${outcome?.prize ? "drawn" : nothing}>${gain || describeReward(text, reward)}</span>`;
  const terms = nextClaimAt ? nextClaim(view, gift, nextClaimAt) : describeTerms(text, gift);

  const { verb, label } = wordsFor(text, gift);
  const isOffered = claimStatus === "CLAIMED";
  const take = () => (price > 0 ? session.offer(purchase(gift)) : session.act(claim(gift)));
  // A button that is really disabled would drop the keyboard's focus.
  return html`<li class="offer">
    ${icon(prizes.length > 0 ? "gift" : iconOf(reward))}
    <p><b>${name}</b> ${keyed(outcome, summary)} <small>${terms}</small></p>
    <button
      aria-label=${nextClaimAt ? text.claimed : label}
      aria-disabled=${!isOffered || session.busy}
      @click=${() => isOffered && take()}
    >${nextClaimAt ? text.claimed : verb}</button>
    ${prizes.length > 0 ? keyed(outcome, wheel(text, gift, outcome?.prize)) : nothing}
  </li>`;
}

function wordsFor(text: Text, { name, price, prizes }: Gift) {
  if (prizes.length > 0) return { verb: text.spin, label: text.spinGift(name) };
  return price > 0 ? { verb: text.buy, label: text.buyGift(name) } : { verb: text.claim, label: text.claimGift(name) };
}

function describeTerms(text: Text, { price, left, claimStatus }: Gift) {
  // The server tests the stock last, but nobody should save up for what is gone.
  if (left === 0 || claimStatus === "SOLD_OUT") return text.status.SOLD_OUT;
  return text.sentences(
    ...(price > 0 ? [text.costs(text.points(price))] : []),
    ...(left === null ? [] : [text.left(left)]),
    ...(claimStatus === "CLAIMED" ? [] : [text.status[claimStatus]]),
  );
}

function purchase(gift: Gift): Purchase {
  return ({ text }) => ({
    question: gift.prizes.length > 0 ? text.askSpin(gift.name) : text.askBuy(gift.name),
    terms: text.costs(text.points(gift.price)),
    yes: wordsFor(text, gift).verb,
    action: claim(gift),
  });
}

/** Returns "" if the gift will not come back. */
function nextClaim({ text, program, user }: View, { every, left }: Gift, instant: string) {
  const at = Date.parse(instant);
  const closesIn = program.closesOn ? Date.parse(program.closesOn) - Date.parse(user.today) : Number.POSITIVE_INFINITY;
  if (every === "ONCE" || left === 0 || at >= Date.parse(user.dayEndsAt) + closesIn) return "";
  return text.nextClaim(formatInstant(at, text.locale));
}
