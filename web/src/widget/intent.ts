import type { Day } from "@/app/day";
import type { Action, Outcome } from "./actions";
import type { Client } from "./client";
import type { Failure } from "./failure";
import type { Screen } from "./reads";

/** The server gives up on a request before this long, in milliseconds, so a later read shows all that it did. */
const inDoubtFor = 120_000;

const newKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Whether the server already holds the key, from a call with other arguments. */
const isConflict = (error: unknown) => (error as Failure).code === "IDEMPOTENCY_CONFLICT";

/**
 * One action that the user chose, with the one idempotency key that belongs to it. If its answer is lost, a second tap
 * sends the same key. The widget itself never does an action later than it was asked to, but only reads what happened.
 */
export class Intent {
  readonly action: Action;
  readonly #screen: Screen;
  #key = newKey();
  #lostAt?: number;

  constructor(action: Action, screen: Screen) {
    this.action = action;
    this.#screen = screen;
  }

  /** Whether it was sent and got no answer, so that it may or may not have been done. */
  get isLost() {
    return this.#lostAt !== undefined;
  }

  /** Whether it can no longer be done by a request that is still on its way. */
  get hasLapsed() {
    return this.#lostAt !== undefined && Date.now() - this.#lostAt > inDoubtFor;
  }

  isOf({ user }: Screen) {
    return user.id === this.#screen.user.id;
  }

  isRepeatedBy(action: Action, screen: Screen) {
    return action.name === this.action.name && this.isOf(screen) && screen.user.today === this.#screen.user.today;
  }

  async send(client: Client, month: Day | null) {
    this.#lostAt = undefined;
    try {
      return await this.#call(client, month).catch((error) => {
        if (!isConflict(error)) throw error;
        // A probe took the key, so no try with it has gone through, or ever will.
        this.#key = newKey();
        return this.#call(client, month);
      });
    } catch (error) {
      // Even a refusal may follow a try that went through.
      this.#lostAt = Date.now();
      throw error;
    }
  }

  /** Returns the outcome of a lost intent, if a probe or a screen that was read since shows that it was done. */
  async recover(client: Client, later: Screen, month: Day | null): Promise<Outcome | undefined> {
    const { action } = this;
    if (!this.isLost || !this.isOf(later)) return;
    if (action.probe) return this.#recoverByProbe(client, month);
    if (!action.isDone(later)) return;
    const gift = later.gifts.find(({ key }) => key === action.known?.gift?.key);
    const seen = { ...action.known, status: action.succeeded, user: later.user, gift };
    // Only the first answer says what was paid. But if the user did this on another device, the key is still new.
    return action.isSpent(later) ? this.#call(client, month).catch(() => seen) : seen;
  }

  /** A probe under the same key meets a conflict only if the action arrived, and then its answer can be fetched. */
  async #recoverByProbe(client: Client, month: Day | null) {
    try {
      await this.action.probe?.(client, this.#input);
    } catch (error) {
      if (isConflict(error)) return this.#call(client, month);
      if ((error as Failure).temporary) throw error;
    }
  }

  #call(client: Client, month: Day | null) {
    return this.action.send(client, this.#input, month);
  }

  /** Naming the user keeps a retry from acting for whoever has signed in since. */
  get #input() {
    const { program, user } = this.#screen;
    return { program: program.id, userId: user.userId, idempotencyKey: this.#key };
  }
}
