import { useTranslation } from "react-i18next";
import { graphql, type ResultOf } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import { useProgram } from "@/app/session";
import { Panel } from "@/components/Panel";
import { RewardFragment, useRewardParts } from "@/components/reward";
import { Loaded } from "@/components/states";
import { useFormat } from "@/i18n/format";
import { Facts } from "./Facts";

export const PlacingFragment = graphql("fragment Placing on Placing { contest from rank score group tier nextTier }");

const ContestsQuery = graphql("query ContestNames($program: ID!) { program(id: $program) { contests { key name } } }");

const PlacesQuery = graphql(
  `
  query Places($program: ID!, $userId: ID!, $contest: String!) {
    user(program: $program, userId: $userId) {
      tier(contest: $contest)
      lastPlacing(contest: $contest) { ...Placing reward { ...Reward } }
    }
    standings(program: $program, contest: $contest, userId: $userId) { size entry(userId: $userId) { rank score } }
  }
`,
  [PlacingFragment, RewardFragment],
);

/** Writes how a period ended for a user. */
export function usePlacing() {
  const { t } = useTranslation();
  const format = useFormat();
  return ({ from, rank, score, group, tier, nextTier }: ResultOf<typeof PlacingFragment>) =>
    [
      t("placings.placed", { rank, score, day: format.day(from) }),
      group,
      tier && nextTier && nextTier !== tier ? t("placings.moved", { tier, nextTier }) : tier,
    ]
      .filter(Boolean)
      .join(" · ");
}

export function Placings({ userId }: { userId: string }) {
  const { t } = useTranslation();
  const contests = useApi(ContestsQuery, { program: useProgram().id }).data?.program.contests ?? [];
  if (contests.length === 0) return null;

  return (
    <Panel title={t("program.contests")} definition={t("placings.definition")}>
      {contests.map(({ key, name }) => (
        <section key={key} className="placings" aria-label={name}>
          <h3>{name}</h3>
          <Places userId={userId} contest={key} />
        </section>
      ))}
    </Panel>
  );
}

function Places({ userId, contest }: { userId: string; contest: string }) {
  const { t } = useTranslation();
  const partsOf = useRewardParts();
  const written = usePlacing();
  const query = useApi(PlacesQuery, { program: useProgram().id, userId, contest });

  return (
    <Loaded query={query}>
      {({ user: { tier, lastPlacing }, standings }) => (
        <Facts
          facts={{
            [t("program.tier")]: tier,
            [t("placings.now")]: standings?.entry
              ? t("placings.standing", { ...standings.entry, size: standings.size })
              : t("user.unranked"),
            [t("placings.last")]: lastPlacing && written(lastPlacing),
            [t("placings.won")]: partsOf(lastPlacing?.reward ?? null).join(t("program.comma")),
          }}
        />
      )}
    </Loaded>
  );
}
