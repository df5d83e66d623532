import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useChange } from "@/api/change";
import { graphql, type Schema } from "@/api/graphql";
import { randomText } from "@/api/key";
import { ApiError, request } from "@/api/request";
import { session } from "@/app/storage";
import { Action } from "@/components/Action";
import { Form } from "@/components/Form";
import { TrimmedField } from "@/components/fields";
import { OptionalNumberField } from "@/components/NumberField";
import { useRewardParts } from "@/components/reward";
import { ChangeNotice, Outcome, type OutcomeProps } from "@/components/states";
import { type Profile, ProfileFragment, useTarget } from "./profile";

const AdjustMutation = graphql(
  "mutation Adjust($input: AdjustBalanceInput!) { adjustBalance(input: $input) { status user { ...Profile } } }",
  [ProfileFragment],
);

type Input = Schema<"AdjustBalanceInput">;

const limits = [
  { name: "points", max: 1_000_000_000 },
  { name: "freezes", max: 365 },
  { name: "makeUpCards", max: 1000 },
] as const;

const blank: Record<(typeof limits)[number]["name"], number | null> = {
  points: null,
  freezes: null,
  makeUpCards: null,
};

/**
 * The tab keeps an adjustment under this name until the server has answered it. Asking for the same amounts meanwhile, even
 * after a reload, sends that very request again, and its idempotency key keeps it from paying twice.
 */
function itemOf({ program, userId, points, freezes, makeUpCards }: Input) {
  return `daymark.unanswered.${JSON.stringify([program, userId, points, freezes, makeUpCards])}`;
}

export function Adjust({ user }: { user: Profile }) {
  const { t } = useTranslation();
  const partsOf = useRewardParts();
  const { target, show } = useTarget(user);
  const [typed, setTyped] = useState(blank);
  const [note, setNote] = useState("");
  const [outcome, setOutcome] = useState<OutcomeProps>();
  const [repeated, setRepeated] = useState(false);
  const amounts = { points: typed.points ?? 0, freezes: typed.freezes ?? 0, makeUpCards: typed.makeUpCards ?? 0 };

  const adjust = useChange(AdjustMutation, {
    recover: (variables) => request(AdjustMutation, variables),
    onSuccess({ adjustBalance }, { input }) {
      session.removeItem(itemOf(input));
      show(adjustBalance);
      const { status } = adjustBalance;
      if (status !== "ADJUSTED") return setOutcome({ message: t(`support.refusal.${status}`), refused: true });

      const parts = partsOf({ ...amounts, pointsUpTo: null, items: [] }).join(t("program.comma"));
      setOutcome({ message: t(repeated ? "support.adjustedOnce" : "support.adjusted", { parts }) });
      setTyped(blank);
      setNote("");
    },
    onError(error, { input }) {
      if (error instanceof ApiError && error.code === "BAD_USER_INPUT") session.removeItem(itemOf(input));
    },
  });

  function send() {
    const fresh = { ...target, ...amounts, note: note || null, idempotencyKey: randomText() };
    const unanswered = session.getItem(itemOf(fresh));
    const input: Input = unanswered ? JSON.parse(unanswered) : fresh;
    session.setItem(itemOf(input), JSON.stringify(input));
    setRepeated(unanswered !== null);
    setOutcome(undefined);
    adjust.mutate({ input });
  }

  return (
    <Form className="row" onSubmit={send}>
      <div className="row inputs amounts">
        {limits.map(({ name, max }) => (
          <OptionalNumberField
            key={name}
            label={t(`support.${name}`)}
            min={-max}
            max={max}
            readOnly={adjust.isPending}
            value={typed[name]}
            onChange={(amount) => setTyped({ ...typed, [name]: amount })}
          />
        ))}
      </div>
      <div className="row inputs">
        <TrimmedField
          label={t("support.note")}
          hint={t("support.noteHint")}
          maxLength={200}
          readOnly={adjust.isPending}
          value={note}
          onChange={setNote}
        />
        <Action type="submit" busy={adjust.isPending || Object.values(amounts).every((amount) => amount === 0)}>
          {t("support.adjust")}
        </Action>
      </div>
      <ChangeNotice change={adjust} />
      {outcome && <Outcome {...outcome} />}
    </Form>
  );
}
