import type { ReactiveController, ReactiveElement } from "lit";
import type { Day } from "@/app/day";
import type { Action, Outcome } from "./actions";
import { Alarm } from "./alarm";
import { Client } from "./client";
import { type Failure, report } from "./failure";
import { Intent } from "./intent";
import {
  type Board,
  contestOf,
  type Race,
  rankingOf,
  readBoard,
  readContest,
  readLobby,
  readScreen,
  type Screen,
  type Settings,
} from "./reads";
import type { Purchase } from "./view";

/** How long to wait before the next read, in milliseconds. The wait after a failure doubles each time. */
const waits = { board: 30_000, lobby: 10_000, lostIntent: 10_000, firstRetry: 2000, lastRetry: 30_000 };

type Announce = (action: Action, outcome: Outcome) => void;

/** Holds what the widget shows, and keeps it up with the server. */
export class Session implements ReactiveController {
  screen?: Screen;
  board?: Board;
  race?: Race;
  /** The answer to the user's last action. */
  outcome?: Outcome;
  /** Why the user's last action got no answer. */
  failure?: Failure;
  /** Why the last read failed. */
  outage?: Failure;
  purchase?: Purchase;
  busy = false;

  readonly #host: ReactiveElement;
  readonly #announce: Announce;
  readonly #alarm = new Alarm(() => this.refresh());
  #client = new Client();
  #settings?: Settings;
  /** The settings that the screen or the board was read with. */
  #shown?: Settings;
  /** The calendar's first day, or null to follow today. */
  #month: Day | null = null;
  /** Numbers the reads, so that a slow one cannot overwrite what came after it. */
  #latest = 0;
  #retryWait = waits.firstRetry;
  /** How far the server's clock is ahead of the device's. */
  #skew = 0;
  /** The action that is waiting for its answer. */
  #intent?: Intent;

  constructor(host: ReactiveElement, announce: Announce) {
    this.#host = host;
    this.#announce = announce;
    host.addController(this);
  }

  hostConnected() {
    this.#alarm.start(this.#host);
    this.refresh();
  }

  hostDisconnected() {
    this.#alarm.stop();
  }

  get signedIn() {
    return Boolean(this.#settings?.token || this.#settings?.userId);
  }

  configure(settings: Settings) {
    if (settings.token !== this.#settings?.token) this.#client = new Client(settings.token ?? "");
    this.#settings = settings;
    this.failure = this.outage = undefined;
    this.refresh();
  }

  showMonth(month: Day | null) {
    this.#month = month;
    this.refresh();
  }

  /** Asks the user to confirm a purchase, or with none stops asking. */
  offer(purchase?: Purchase) {
    const { screen } = this;
    if (purchase) this.outcome = this.failure = undefined;
    // A later read must not change the price under the user's finger. The server refuses one that is out of date.
    this.purchase = purchase && ((view) => purchase({ ...view, ...screen }));
    this.#host.requestUpdate();
  }

  async refresh() {
    const read = ++this.#latest;
    const settings = this.#settings;
    // Nothing on yesterday's screen can be trusted, whether or not today's can be read.
    if (!this.signedIn || (this.screen && this.#until(this.screen.user.dayEndsAt) <= 0)) this.#clear();
    if (!settings || !this.signedIn) return;
    try {
      await this.#read(settings, () => read === this.#latest);
    } catch (error) {
      if (read === this.#latest) this.#readFailed(report(error));
    }
    this.#host.requestUpdate();
  }

  async act(action: Action) {
    if (this.busy || !this.screen) return;
    this.busy = true;
    this.outcome = this.failure = undefined;
    this.#host.requestUpdate();
    await this.#send(action, this.screen);
    this.busy = false;
    this.#host.requestUpdate();
  }

  async #send(action: Action, screen: Screen) {
    if (this.#intent && !this.#intent.isRepeatedBy(action, screen)) {
      // If the lost intent was done, this action was chosen on a screen that was out of date.
      await this.refresh();
      this.failure = this.outage;
      if (this.outcome || this.outage || !this.screen) return;
      this.#intent = undefined;
    }
    this.#intent ??= new Intent(action, screen);
    const intent = this.#intent;
    try {
      this.#settle(intent, await intent.send(this.#client, this.#month));
      this.refresh();
    } catch (error) {
      const failure = report(error);
      await this.refresh();
      if (this.#intent === intent) this.failure = failure;
    }
  }

  /** An intent is settled once, by its answer or by a read, whichever comes first. */
  #settle(intent: Intent, outcome: Outcome) {
    if (this.#intent !== intent) return;
    this.#intent = undefined;
    const { screen } = this;
    if (screen && !intent.isOf(screen)) return;
    if (screen) {
      const gifts = screen.gifts.map((gift) => (gift.key === outcome.gift?.key ? outcome.gift : gift));
      this.screen = { ...screen, user: outcome.user, gifts };
    }
    this.outcome = outcome;
    this.failure = this.purchase = undefined;
    this.#host.requestUpdate();
    this.#announce(intent.action, outcome);
  }

  async #read(settings: Settings, isLatest: () => boolean) {
    const client = this.#client;
    const lobby = await readLobby(client, settings);
    if (lobby) {
      if (!isLatest()) return;
      this.#clear();
      this.board = lobby;
      return this.#readSucceeded(settings, waits.lobby);
    }

    const intent = this.#intent;
    const hadLapsed = intent?.hasLapsed;
    const { now, screen } = await readScreen(client, settings, this.#month);
    const skew = now - Date.now();
    const recovered = await intent?.recover(client, screen, this.#month);
    if (!isLatest()) return;
    this.#skew = skew;
    this.#show(screen);
    if (intent && recovered) this.#settle(intent, recovered);
    else if (hadLapsed) this.#intent = undefined;
    this.#readSucceeded(settings, this.#nextRead(settings, screen));

    // The rest of the screen works without a board or a contest, and need not wait for them.
    readBoard(client, settings, screen).then((board) => {
      if (isLatest()) this.board = board;
      this.#host.requestUpdate();
    }, report);
    readContest(client, settings, screen).then((race) => {
      if (isLatest()) this.race = race;
      this.#host.requestUpdate();
    }, report);
  }

  #nextRead(settings: Settings, screen: Screen) {
    const changes = [screen.user.dayEndsAt, ...screen.gifts.flatMap((gift) => gift.nextClaimAt ?? [])];
    return Math.min(
      ...changes.map((instant) => this.#until(instant)),
      rankingOf(settings, screen) || contestOf(settings, screen) ? waits.board : Number.POSITIVE_INFINITY,
      this.#intent ? waits.lostIntent : Number.POSITIVE_INFINITY,
    );
  }

  #readSucceeded(settings: Settings, nextIn: number) {
    this.#shown = settings;
    this.outage = undefined;
    this.#retryWait = waits.firstRetry;
    this.#alarm.ringIn(nextIn);
  }

  #readFailed(outage: Failure) {
    // What was read with other settings may be another user's. The user's last answer stays true in any case.
    if (this.#shown !== this.#settings || (!outage.temporary && !this.outcome)) this.#clear();
    this.outage = outage;
    const wait = outage.temporary ? this.#retryWait : waits.lastRetry;
    this.#alarm.ringIn(this.screen ? Math.min(wait, this.#until(this.screen.user.dayEndsAt)) : wait);
    this.#retryWait = Math.min(2 * this.#retryWait, waits.lastRetry);
  }

  #show(screen: Screen) {
    const before = this.screen?.user;
    if (before?.id !== screen.user.id || before.today !== screen.user.today) this.#clear();
    this.screen = screen;
  }

  #clear() {
    this.screen = this.board = this.race = this.outcome = this.failure = this.purchase = undefined;
    this.#host.requestUpdate();
  }

  /** Goes by the server's clock, so that a wrong one on the device does no harm. */
  #until(instant: string) {
    return Date.parse(instant) - Date.now() - this.#skew;
  }
}
