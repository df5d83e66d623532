import { html, nothing } from "lit";
import { checkIn } from "../actions";
import { icon } from "../icons";
import { canTakePart, type View } from "../view";

export function today(view: View) {
  const rest = canTakePart(view) && describeRest(view);
  return html`${button(view)}${rest ? html`<p class="muted rest">${rest}</p>` : nothing}`;
}

function describeRest({ text, program, user }: View) {
  const isDayOff =
    !user.checkedInToday && user.thisMonth.days.some(({ date, dayOff }) => dayOff && date === user.today);
  if (isDayOff) return text.dayOff;
  return program.restDaysPerWeek > 0 && text.restDaysLeft(user.restDaysLeft);
}

/** The button, or what stands in its place when the user cannot check in from here. */
function button(view: View) {
  const { text, program, user, session } = view;
  if (program.opensOn && user.today < program.opensOn) return html`<p class="bar">${text.opensOn(program.opensOn)}</p>`;
  if (program.closesOn && user.today > program.closesOn)
    return html`<p class="bar">${text.endedOn(program.closesOn)}</p>`;
  if (user.suspended) return html`<p class="bar">${text.status.CLOSED}</p>`;

  const { checkedInToday: done, goalToday } = user;
  // A day that counted before the goal was set is checked in, but has not reached it.
  if (goalToday && (!done || user.amountToday >= goalToday)) return goal(view, goalToday);

  const doneLabel = html`${icon("check")}${text.checkedIn}`;
  if (goalToday || !program.userMay.includes("CHECK_IN")) {
    return html`<p class="bar ${done ? "done" : ""}">${done ? doneLabel : text.notCheckedIn}</p>`;
  }
  // A button that is really disabled would drop the keyboard's focus.
  return html`<button
    class="bar ${done ? "done" : "primary"}"
    aria-disabled=${done || session.busy}
    @click=${() => done || session.act(checkIn(view))}
  >${done ? doneLabel : text.checkIn}</button>`;
}

/** Amounts come from the app, which knows what the user did, so a goal has no button. */
function goal({ text, user }: View, target: number) {
  const done = user.checkedInToday;
  const amount = (count: number) => count.toLocaleString(text.locale);
  return html`<div class="goal ${done ? "done" : ""}">
    <span id="goal">${done ? icon("check") : nothing}${done ? text.goalReached : text.goal}</span>
    <span><b>${amount(user.amountToday)}</b> / ${amount(target)}</span>
    <progress aria-labelledby="goal" max=${target} value=${user.amountToday}></progress>
  </div>`;
}
