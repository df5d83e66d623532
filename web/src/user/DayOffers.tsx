import { useTranslation } from "react-i18next";
import { graphql } from "@/api/graphql";
import { live, useApi } from "@/api/hooks";
import type { Day } from "@/app/day";
import { Action } from "@/components/Action";
import { RewardFragment, useRewardParts } from "@/components/reward";
import { Loaded } from "@/components/states";
import { type Profile, useTarget } from "./profile";

const OffersQuery = graphql(
  `
  query Offers($program: ID!, $userId: ID!, $date: Date!) {
    calendar(program: $program, userId: $userId, from: $date, to: $date) {
      days { undoReward { ...Reward } makeUpOffer(free: true) { streak reward { ...Reward } } }
    }
  }
`,
  [RewardFragment],
);

type Props = { user: Profile; date: Day; busy: boolean };

/** While a change is under way the offer stays as it was, since it would soon describe a day that has changed. */
function useOffers({ user, date, busy }: Props) {
  return useApi(OffersQuery, { ...useTarget(user).target, date }, { ...live, gcTime: 0, enabled: !busy });
}

export function MakeUpOffer({ onMakeUp, ...props }: Props & { onMakeUp: () => void }) {
  const { t } = useTranslation();
  const partsOf = useRewardParts();

  return (
    <Loaded query={useOffers(props)}>
      {({ calendar }) => {
        const offer = calendar.days[0]?.makeUpOffer;
        if (!offer) return <p className="day-action">{t("day.noMakeUp")}</p>;
        const parts = partsOf(offer.reward).join(t("program.comma"));
        return (
          <div className="day-action">
            <p>{t("day.makeUpDefinition")}</p>
            <b>
              {t("day.willStreak", { count: offer.streak })}{" "}
              {parts ? t("day.willChange", { parts }) : t("day.willNotChange")}
            </b>
            <Action busy={props.busy} onClick={onMakeUp}>
              {t("day.makeUp")}
            </Action>
          </div>
        );
      }}
    </Loaded>
  );
}

export function UndoOffer({ onUndo, ...props }: Props & { onUndo: (keepReward: boolean) => void }) {
  const { t } = useTranslation();
  const partsOf = useRewardParts();

  return (
    <Loaded query={useOffers(props)}>
      {({ calendar }) => {
        const taken = calendar.days[0]?.undoReward ?? null;
        const parts = partsOf(taken).join(t("program.comma"));
        const left = props.user.points + (taken?.points ?? 0);
        return (
          <div className="day-action">
            <p>{t("day.undoDefinition")}</p>
            <b>
              {parts ? t("day.willChange", { parts }) : t(taken ? "day.willNotChange" : "day.paymentUnknown")}{" "}
              {parts && left < 0 && t("day.willOwe", { count: -left })}
            </b>
            <div className="row">
              {taken && (
                <Action className="danger" busy={props.busy} onClick={() => onUndo(false)}>
                  {t("day.undo")}
                </Action>
              )}
              {(parts || !taken) && (
                <Action className="danger" busy={props.busy} onClick={() => onUndo(true)}>
                  {t("day.undoKeeping")}
                </Action>
              )}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
