import { html } from "lit";
import { claim } from "../actions";
import { icon } from "../icons";
import type { Gift } from "../reads";
import { isOpenOn, type View } from "../view";
import { describeReward, iconOf } from "./rewards";

export function gifts(view: View) {
  const { text, program, user, gifts } = view;
  if (gifts.length === 0 || !isOpenOn(program, user.today)) return;
  return html`<div>
    <p class="title" id="gifts">${text.gifts}</p>
    <ul class="offers" aria-labelledby="gifts">${gifts.map((gift) => row(view, gift))}</ul>
  </div>`;
}

function row(view: View, gift: Gift) {
  const { text, session } = view;
  const { key, reward, nextClaimAt } = gift;
  // On a phone the notice is out of sight from here, so the row says what was paid too.
  const paid = session.outcome?.gift?.key === key && session.outcome.reward;
  const earned = paid ? text.earned(describeReward(text, paid)) : "";
  const detail = nextClaimAt ? text.sentences(earned, nextClaim(view, nextClaimAt)) : describeReward(text, reward);
  // A button that is really disabled would drop the keyboard's focus.
  return html`<li class="offer">
    ${icon(iconOf(reward))}
    <p><b>${key}</b> ${detail}</p>
    <button
      aria-label=${nextClaimAt ? text.claimed : text.claimGift(key)}
      aria-disabled=${Boolean(nextClaimAt) || session.busy}
      @click=${() => nextClaimAt || session.act(claim(gift))}
    >${nextClaimAt ? text.claimed : text.claim}</button>
  </li>`;
}

/** The time is by the device's own zone, which is the clock that the user will look at. */
function nextClaim({ text, program, user }: View, instant: string) {
  const at = Date.parse(instant);
  const closesIn = program.closesOn ? Date.parse(program.closesOn) - Date.parse(user.today) : Number.POSITIVE_INFINITY;
  if (at >= Date.parse(user.dayEndsAt) + closesIn) return "";
  const style = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;
  return text.nextClaim(new Date(at).toLocaleString(text.locale, style));
}
