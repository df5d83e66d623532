import { html, LitElement, nothing, type PropertyValues, unsafeCSS } from "lit";
import type { Action, Outcome } from "./actions";
import type { Token } from "./client";
import { en } from "./en";
import { board, lobby } from "./parts/board";
import { calendar } from "./parts/calendar";
import { confirmation } from "./parts/confirmation";
import { contest } from "./parts/contest";
import { expiry } from "./parts/expiry";
import { freeze } from "./parts/freeze";
import { gifts } from "./parts/gifts";
import { notice, placeholder } from "./parts/notice";
import { repair } from "./parts/repair";
import { rewards } from "./parts/rewards";
import { streak } from "./parts/streak";
import { today } from "./parts/today";
import { Session } from "./session";
import styles from "./styles/index.css?inline";
import type { View } from "./view";
import { zh } from "./zh";

const parts = { streak, today, repair, expiry, rewards, gifts, freeze, calendar, contest, board };
type Part = keyof typeof parts;

/** A whole check-in screen. docs/widget.md describes its attributes. */
export class DaymarkCheckIn extends LitElement {
  static styles = unsafeCSS(styles);
  static properties = {
    program: {},
    token: {},
    userId: { attribute: "user-id" },
    parts: {},
    ranking: {},
    ownGroup: { attribute: "own-group", type: Boolean },
    contest: {},
    theme: { reflect: true },
    language: { attribute: "lang" },
  };

  declare program?: string;
  declare token?: Token;
  declare userId?: string;
  declare parts?: string;
  declare ranking?: string;
  declare ownGroup?: boolean;
  declare contest?: string;
  declare theme?: "light" | "dark";
  declare language?: string;

  readonly #session = new Session(this, (action, outcome) => this.#announce(action, outcome));
  readonly #pageLanguage = new MutationObserver(() => this.requestUpdate());

  /** Reads the user again, as after the app has added to their goal. */
  refresh() {
    return this.#session.refresh();
  }

  connectedCallback() {
    super.connectedCallback();
    this.#pageLanguage.observe(document.documentElement, { attributeFilter: ["lang"] });
  }

  disconnectedCallback() {
    super.disconnectedCallback();
    this.#pageLanguage.disconnect();
  }

  willUpdate(changed: PropertyValues<this>) {
    if (changed.has("parts")) this.#warnOfUnknown("parts", this.#chosenParts(), parts);
    if (changed.has("ranking") && this.ranking) this.#warnOfUnknown("ranking", [this.ranking], en.ranking);
    const settings = ["program", "token", "userId", "parts", "ranking", "ownGroup", "contest"] as const;
    if (!settings.some((name) => changed.has(name))) return;
    this.#session.configure({
      program: this.program || "default",
      token: this.token,
      userId: this.userId,
      parts: this.#chosenParts(),
      ranking: this.ranking || "CURRENT_STREAK",
      ownGroup: Boolean(this.ownGroup),
      contest: this.contest,
    });
  }

  render() {
    const session = this.#session;
    const language = this.language || this.closest("[lang]")?.getAttribute("lang") || navigator.language;
    const text = /^zh\b/i.test(language) ? zh : en;
    const { screen } = session;
    const content = screen
      ? this.#screen({ ...screen, text, session })
      : (lobby(text, session) ?? placeholder(text, session));
    return html`<div class="widget" lang=${text.locale}>${content}</div>`;
  }

  #screen(view: View) {
    const chosen = this.#chosenParts();
    const draw = (...names: Part[]) => names.map((name) => (chosen.includes(name) ? parts[name](view) : undefined));
    const top = draw("streak", "today");
    const offers = draw("repair", "expiry", "rewards", "gifts", "freeze");
    const records = draw("calendar", "contest", "board");
    const { purchase } = view.session;
    // The notice belongs under the button, but must not make a column by itself.
    const columns = [...top, ...offers].some(Boolean)
      ? [[...top, notice(view), ...offers], records]
      : [[notice(view), ...records]];
    return html`${columns.map((column) => (column.some(Boolean) ? html`<div class="column">${column}</div>` : nothing))}
    ${purchase ? confirmation(view, purchase) : nothing}`;
  }

  #announce({ succeeded, event }: Action, { status, date, user, reward = null, gift, prize }: Outcome) {
    if (this.renderRoot.querySelector("dialog")) this.#focusNotice();
    if (status !== succeeded) return;
    const detail = {
      program: this.program || "default",
      userId: user.userId,
      streak: user.streak.current,
      points: user.points,
      reward,
      ...(date && { date }),
      ...(gift && { gift: gift.key }),
      ...(prize && { prize }),
    };
    this.dispatchEvent(new CustomEvent(event, { detail, bubbles: true, composed: true }));
  }

  /** The dialog and the button that opened it are both gone, and the keyboard's focus needs a place. */
  async #focusNotice() {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>("[role=status]")?.focus({ preventScroll: true });
  }

  #chosenParts(): string[] {
    return this.parts?.match(/[^\s,]+/g) ?? Object.keys(parts);
  }

  #warnOfUnknown(attribute: string, values: string[], known: object) {
    for (const value of values.filter((value) => !Object.hasOwn(known, value))) {
      console.error(`Daymark: ${attribute} has "${value}", which is not one of ${Object.keys(known).join(", ")}.`);
    }
  }
}
