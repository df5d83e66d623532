import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Text } from "../en";
import type { Purchase, View } from "../view";
import { describeFailure } from "./notice";

/** Asks before points or cards are spent. */
export function confirmation(view: View, purchase: Purchase) {
  const { text, session } = view;
  const { question, terms, yes, action } = purchase(view);
  // The second tap of a double tap on a day may land where this button has just appeared.
  const confirm = (event: MouseEvent) => event.detail > 1 || session.act(action);
  return html`<dialog ${ref(open)} aria-labelledby="question" aria-describedby="terms" @close=${() => session.offer()}>
    <p class="title" id="question">${question}</p>
    <p class="muted" id="terms">${terms}</p>
    ${session.failure ? html`<p class="notice bad" role="alert">${describeFailure(text, session.failure)}</p>` : nothing}
    <form method="dialog">
      <button class="bar">${text.cancel}</button>
      <button class="bar primary" type="button" aria-disabled=${session.busy} @click=${confirm}>${yes}</button>
    </form>
  </dialog>`;
}

/** Lit hands over the dialog just before it is in the page, and only then can it open. */
function open(dialog?: Element) {
  queueMicrotask(() => dialog?.isConnected && (dialog as HTMLDialogElement).showModal());
}

/** Returns "" for what is free. */
export const describeCost = (text: Text, points: number, cards = 0) =>
  text.list([...(cards > 0 ? [text.cards(cards)] : []), ...(points > 0 ? [text.points(points)] : [])]);
