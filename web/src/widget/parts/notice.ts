import { html, nothing } from "lit";
import type { Day } from "@/app/day";
import type { Outcome } from "../actions";
import type { Text } from "../en";
import type { Failure } from "../failure";
import type { Session } from "../session";
import type { View } from "../view";
import { describeLoss, describeReward } from "./rewards";

export function describeFailure(text: Text, failure: Failure) {
  if (failure.temporary) return text.noAnswer;
  return failure.code === "UNAUTHENTICATED" ? text.expired : text.unavailable;
}

/** Says how the last action went. It is there even when empty, or screen readers would not announce it. */
export function notice({ text, user, session: { outcome, failure, outage, purchase } }: View) {
  const say = (message: string, style: string) => html`<p role="status" tabindex="-1" class=${style}>${message}</p>`;
  if (!outcome) {
    const trouble = failure ?? outage;
    // While the dialog is open, a failure is shown there.
    return trouble && !purchase ? say(describeFailure(text, trouble), "notice bad") : say("", "unseen");
  }

  const { status, prize } = outcome;
  const succeeded = ["CHECKED_IN", "ALREADY_CHECKED_IN", "MADE_UP", "CLAIMED", "ADJUSTED"].includes(status);
  const style = succeeded ? "notice good" : "notice bad";
  return say(describeOutcome(text, outcome, user.today), prize ? `${style} drawn` : style);
}

function describeOutcome(text: Text, outcome: Outcome, today: Day) {
  const { status, date = today, reward, gift, prize } = outcome;
  const gain = describeGain(text, outcome);
  if (prize) return gain;
  const isLate = date !== today && (status === "CHECKED_IN" || status === "ALREADY_CHECKED_IN");
  const isBought = status === "CLAIMED" && gift?.price;
  const result = isLate ? text.checkedInOn(date) : isBought ? text.bought : text.status[status];
  const loss = reward && describeLoss(text, reward);
  return text.sentences(result, ...(gain ? [gain] : []), ...(loss ? [text.gaveBack(loss)] : []));
}

/** Says what an action paid. Returns "" if there is nothing to say. */
export function describeGain(text: Text, { reward, gift, prize }: Outcome) {
  const paid = reward ? describeReward(text, reward) : "";
  if (prize) return paid ? text.won(paid) : text.wonNothing;
  return paid && (gift?.price ? text.got(paid) : text.earned(paid));
}

/** Stands in for the whole widget while there is no user to show. */
export function placeholder(text: Text, session: Session) {
  const failure = session.outage;
  if (!failure) {
    return html`<div class="placeholder"><p role="status">${session.signedIn ? text.loading : text.signedOut}</p></div>`;
  }
  // What is wrong with the setup is for the developer to read, so it is not translated.
  const cause = failure.temporary ? nothing : html`<small lang="en">${failure.message}</small>`;
  return html`<div class="placeholder">
    <p role="alert">${describeFailure(text, failure)} ${cause}</p>
    <button class="bar" @click=${() => session.refresh()}>${text.tryAgain}</button>
  </div>`;
}
