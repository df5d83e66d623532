import type { Day } from "@/app/day";
import type { Client } from "./client";
import {
  BuyFreeze,
  CheckIn,
  Claim,
  MakeUp,
  Repair,
  type RepairOffer,
  type Reward,
  type Status,
  type User,
} from "./operations";
import type { Gift, Screen } from "./reads";

/** The answer to an action. Only a check-in's has a `date`, and only a claim's a `gift` and a `prize`. */
export type Outcome = {
  status: Status;
  user: User;
  reward?: Reward | null;
  date?: Day;
  gift?: Gift;
  prize?: string | null;
};

type Input = { program: string; userId: string; idempotencyKey: string };

/** One thing that the user can do, made from the screen on which they chose it. */
export type Action = {
  /** Two taps with the same name, by one user on one day, mean the same thing. */
  name: string;
  /** The status with which the element fires `event`. */
  succeeded: Status;
  event: string;
  send(client: Client, input: Input, month: Day | null): Promise<Outcome>;
  /** Whether a later screen shows that it was done. */
  isDone(later: Screen): boolean;
  /** Whether the rules would now refuse it, so that sending it again can only fetch the first answer. */
  isSpent(later: Screen): boolean;
  /** What the outcome holds besides a status and a user, for when no answer can be fetched. */
  known?: Partial<Outcome>;
  /** For what no screen can show to be done: the same call, but with a price that is sure to be refused. */
  probe?(client: Client, input: Input): Promise<unknown>;
};

/** Whether so many days were added, and none of them by a check-in. */
const madeUp = (days: number, before: User, after: User) =>
  after.totalDays === before.totalDays + days && after.lastCheckInAt === before.lastCheckInAt;

export const checkIn = ({ user }: Screen): Action => ({
  name: "checkIn",
  succeeded: "CHECKED_IN",
  event: "daymark-check-in",
  send: async (client, input, month) => (await client.call(CheckIn, { input, month })).outcome,
  isDone: (later) => later.user.totalDays > user.totalDays && later.user.lastCheckInAt !== user.lastCheckInAt,
  isSpent: (later) => later.user.checkedInToday,
  known: { date: user.today },
});

/** What an offer showed that the user would lose: its price, and the points that its reward takes back. */
const mostLost = ({ price, reward }: Pick<RepairOffer, "price" | "reward">) =>
  price + Math.max(0, -(reward?.points ?? 0));

export function makeUp({ user }: Screen, date: Day, offer: Pick<RepairOffer, "price" | "reward">): Action {
  const isFilled = (later: Screen) =>
    later.user.calendar.days.some((day) => day.date === date && day.state === "MADE_UP");
  return {
    name: `makeUp ${date}`,
    succeeded: "MADE_UP",
    event: "daymark-make-up",
    send: async (client, input, month) =>
      (await client.call(MakeUp, { input: { ...input, date, maxPrice: mostLost(offer) }, month })).outcome,
    isDone: (later) => isFilled(later) || madeUp(1, user, later.user),
    isSpent: isFilled,
  };
}

export const repairStreak = ({ user }: Screen, { from, days, ...offer }: RepairOffer): Action => ({
  name: `repairStreak ${from}`,
  succeeded: "MADE_UP",
  event: "daymark-make-up",
  send: async (client, input, month) =>
    (await client.call(Repair, { input: { ...input, from, maxPrice: mostLost(offer) }, month })).outcome,
  isDone: (later) => madeUp(days, user, later.user),
  isSpent: (later) => later.user.repairOffer?.from !== from,
});

export const buyFreeze = ({ user }: Screen, maxPrice: number): Action => ({
  name: "buyFreeze",
  succeeded: "ADJUSTED",
  event: "daymark-buy-freeze",
  send: async (client, input, month) =>
    (await client.call(BuyFreeze, { input: { ...input, maxPrice }, month })).outcome,
  isDone: (later) => later.user.freezes > user.freezes && (maxPrice === 0 || later.user.points < user.points),
  isSpent: (later) => later.user.freezes >= later.program.maxFreezes,
});

export function claim(gift: Gift): Action {
  const isClaimed = (later: Screen) => later.gifts.some(({ key, nextClaimAt }) => key === gift.key && nextClaimAt);
  const call = (client: Client, input: Input, maxPrice: number, month: Day | null) =>
    client.call(Claim, { input: { ...input, gift: gift.key, maxPrice }, gift: gift.key, month });
  return {
    name: `claim ${gift.key}`,
    succeeded: "CLAIMED",
    event: "daymark-claim",
    async send(client, input, month) {
      const { outcome } = await call(client, input, gift.price, month);
      const { claimStatus, nextClaimAt } = outcome.user;
      return { ...outcome, gift: { ...gift, claimStatus, nextClaimAt } };
    },
    isDone: isClaimed,
    isSpent: isClaimed,
    known: { gift },
    // Such a gift always has a price. The balance is no evidence, since a wheel can pay back just what it cost.
    probe: gift.every === "ANY_TIME" ? (client, input) => call(client, input, 0, null) : undefined,
  };
}
