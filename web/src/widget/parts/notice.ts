import { html, nothing } from "lit";
import type { Text } from "../en";
import type { Failure } from "../failure";
import type { Session } from "../session";
import type { View } from "../view";
import { describeReward } from "./rewards";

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

  const { status, date = user.today, reward } = outcome;
  const succeeded = ["CHECKED_IN", "ALREADY_CHECKED_IN", "MADE_UP", "CLAIMED", "ADJUSTED"].includes(status);
  const result = succeeded && date !== user.today ? text.checkedInOn(date) : text.status[status];
  const earned = reward && describeReward(text, reward);
  return say(earned ? text.sentences(result, text.earned(earned)) : result, succeeded ? "notice good" : "notice bad");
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
