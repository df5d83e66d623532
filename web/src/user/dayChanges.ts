import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql } from "@/api/graphql";
import { request } from "@/api/request";
import type { Day, Range } from "@/app/day";
import { type Reward, RewardFragment, useRewardParts } from "@/components/reward";
import type { OutcomeProps } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { stateOf } from "./Month";
import { type Profile, ProfileFragment, useTarget } from "./profile";

const MakeUpMutation = graphql(
  "mutation MakeUp($input: MakeUpInput!) { makeUp(input: $input) { status reward { ...Reward } user { ...Profile } } }",
  [RewardFragment, ProfileFragment],
);

const UndoMutation = graphql(
  "mutation Undo($input: UndoDayInput!) { undoDay(input: $input) { status reward { ...Reward } user { ...Profile } } }",
  [RewardFragment, ProfileFragment],
);

const ExcuseMutation = graphql(
  "mutation Excuse($input: ExcuseUserInput!) { excuseUser(input: $input) { user { ...Profile } } }",
  [ProfileFragment],
);

const DaysQuery = graphql(
  `
  query Days($program: ID!, $userId: ID!, $from: Date!, $to: Date!) {
    user(program: $program, userId: $userId) { ...Profile }
    calendar(program: $program, userId: $userId, from: $from, to: $to) { days { date state } }
  }
`,
  [ProfileFragment],
);

export const counted = ["CHECKED_IN", "MADE_UP"];

export const excusable = ["MISSED", "FROZEN", "OPEN", "FUTURE"];

/** The changes that support can make to a day. Each names its dates, so sending it twice does no more than once. */
export function useDayChanges(user: Profile, date: Day, onOutcome: (outcome: OutcomeProps) => void) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const { target, show } = useTarget(user);
  const words = { day: format.day(date) };

  /** Returns the user as they are now, if each of the days is in a state that passes the test. */
  async function userIf(test: (state: string) => boolean, { from, to }: Range = { from: date, to: date }) {
    const { user, calendar } = await request(DaysQuery, { ...target, from, to });
    return calendar.days.every((day) => test(stateOf(day, user.excused))) ? user : undefined;
  }

  function finish(message: string, payload: { user: Profile; reward?: Reward | null }) {
    show(payload);
    const parts = partsOf(payload.reward ?? null).join(t("program.comma"));
    const streak = t("day.streak", { count: payload.user.days.current });
    onOutcome({ message: [message, streak, parts && t("day.balance", { parts })].filter(Boolean).join(" ") });
  }

  const makeUp = useChange(MakeUpMutation, {
    async recover() {
      const user = await userIf((state) => state === "MADE_UP");
      return user && { makeUp: { status: "MADE_UP" as const, reward: null, user } };
    },
    onSuccess({ makeUp }) {
      if (makeUp.status === "MADE_UP") finish(t("day.madeUp", words), makeUp);
      else onOutcome({ message: t(makeUp.status === "CLOSED" ? "day.closed" : "day.notMissed", words), refused: true });
    },
  });
  const undo = useChange(UndoMutation, {
    async recover() {
      const user = await userIf((state) => !counted.includes(state));
      return user && { undoDay: { status: "UNDONE" as const, reward: null, user } };
    },
    onSuccess({ undoDay }) {
      if (undoDay.status === "UNDONE") finish(t("day.undone", words), undoDay);
      else
        onOutcome({
          message: t(undoDay.status === "PAYMENT_UNKNOWN" ? "day.notUndone" : "day.notCounted", words),
          refused: true,
        });
    },
  });
  const excuse = useChange(ExcuseMutation, {
    async recover({ input }) {
      const user = await userIf(
        (state) => (input.excused ? !excusable.includes(state) : state !== "EXCUSED_AHEAD"),
        input,
      );
      return user && { excuseUser: { user } };
    },
    onSuccess: ({ excuseUser }, { input }) =>
      finish(t(input.excused ? "day.excused" : "day.withdrawn", { dates: format.range(input) }), excuseUser),
  });

  const [latest = makeUp] = [makeUp, undo, excuse].sort((a, b) => b.submittedAt - a.submittedAt);
  return {
    latest,
    makeUp: () => makeUp.mutate({ input: { ...target, date, free: true } }),
    undo: (keepReward: boolean) => undo.mutate({ input: { ...target, date, keepReward } }),
    excuse: (to: Day, excused: boolean) => excuse.mutate({ input: { ...target, from: date, to, excused } }),
  };
}
