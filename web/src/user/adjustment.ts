import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { NotMade, useChange } from "@/api/change";
import { graphql, type ResultOf } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { randomText } from "@/api/key";
import { hasCode, request } from "@/api/request";
import { local } from "@/app/storage";
import { useRewardParts } from "@/components/reward";
import type { OutcomeProps } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { type Profile, ProfileFragment, useTarget } from "./profile";

const AdjustMutation = graphql(
  "mutation Adjust($input: AdjustBalanceInput!) { adjustBalance(input: $input) { status user { ...Profile } } }",
  [ProfileFragment],
);

const AdjustmentQuery = graphql(
  `
  query Adjustment($program: ID!, $userId: ID!, $reference: ID!) {
    user(program: $program, userId: $userId) { ...Profile adjustment(reference: $reference) { at points freezes makeUpCards } }
  }
`,
  [ProfileFragment],
);

type Made = NonNullable<ResultOf<typeof AdjustmentQuery>["user"]["adjustment"]>;

export type Amounts = Omit<Made, "at">;

/** What support asks for. Each edit of the form makes a new one. */
export type Intent = Amounts & { category?: string; note?: string; reference?: string };

const randomPrefix = "dashboard-";

/** A reference that the dashboard made up means nothing to a reader. */
export const isRandom = (reference: string) => reference.startsWith(randomPrefix);

/** Adjusts a balance once for each intent, under the reference that was typed or else a random one. */
export function useAdjustment(user: Profile, onAdjusted: () => void) {
  const { t } = useTranslation();
  const format = useFormat();
  const partsOf = useRewardParts();
  const { target, show } = useTarget(user);
  const [outcome, setOutcome] = useState<OutcomeProps>();
  const unmade = useRef<{ intent: string; reference: string }>(null);
  const parts = (amounts: Amounts) => partsOf({ ...amounts, pointsUpTo: null, items: [] }).join(t("program.comma"));
  const words = (made: Made) => ({ parts: parts(made), at: format.instant(made.at, user.timeZone) });
  const read = async (reference: string) => (await request(AdjustmentQuery, { ...target, reference })).user;

  // The device keeps a reference until its outcome is known. It may be days, and a sign-in, before anyone looks again.
  const item = `daymark.unanswered.${target.program}.${target.userId}`;
  const [leftOver, setLeftOver] = useState(() => local.getItem(item));
  const earlier = useApi(AdjustmentQuery, { ...target, reference: leftOver ?? "" }, { enabled: leftOver !== null });
  useEffect(() => {
    if (!earlier.data || !earlier.isFetchedAfterMount) return;
    const made = earlier.data.user.adjustment;
    setOutcome(
      made
        ? { message: t("support.earlierMade", words(made)) }
        : { message: t("support.earlierNotMade"), refused: true },
    );
    local.removeItem(item);
    setLeftOver(null);
  });

  const adjust = useChange(AdjustMutation, {
    async recover({ input }) {
      const user = await read(input.reference as string);
      return user.adjustment ? { adjustBalance: { status: "ADJUSTED" as const, user } } : undefined;
    },
    onSuccess({ adjustBalance }, { input }) {
      local.removeItem(item);
      show(adjustBalance);
      const { status } = adjustBalance;
      if (status !== "ADJUSTED") return setOutcome({ message: t(`support.refusal.${status}`), refused: true });
      unmade.current = null;
      setOutcome({ message: t("support.adjusted", { parts: parts(input as Amounts) }) });
      onAdjusted();
    },
    onError(error) {
      if (error instanceof NotMade || hasCode(error, "BAD_USER_INPUT")) local.removeItem(item);
    },
  });

  // The API answers a repeated reference as it did the first time, which would read here as a second payment.
  const send = useMutation({
    async mutationFn(intent: Intent) {
      setOutcome(undefined);
      adjust.reset();
      const made = intent.reference && (await read(intent.reference)).adjustment;
      if (made) return setOutcome({ message: t("support.referenceUsed", words(made)), refused: true });

      const text = JSON.stringify(intent);
      if (unmade.current?.intent !== text)
        unmade.current = { intent: text, reference: intent.reference ?? randomPrefix + randomText() };
      local.setItem(item, unmade.current.reference);
      adjust.mutate({ input: { ...target, ...intent, reference: unmade.current.reference } });
    },
  });

  return {
    change: adjust,
    outcome,
    send: send.mutate,
    unsent: send.error,
    busy: leftOver !== null || send.isPending || adjust.isPending,
  };
}
