import { parse } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import { graphql, type ResultOf } from "@/api/graphql";

const RewardFields = graphql(`
  fragment RewardFields on Reward { points pointsUpTo freezes makeUpCards items { name quantity } }
`);

const UserFields = graphql(
  `fragment UserFields on User {
    id userId group tags hidden timeZone today dayEndsAt checkedInToday lastCheckInAt totalDays amountToday
    points freezes makeUpCards makeUpsLeft
    streak { current longest }
    repairOffer { days streak price status }
    upcomingRewards { date reward { ...RewardFields } }
    calendar(from: $month) { from days { date state makeUpStatus } }
  }`,
  [RewardFields],
);

export const UserScreen = graphql(
  `query WidgetScreen($program: ID!, $userId: ID, $month: Date) {
    now
    program(id: $program) {
      id userMay timeZone weekStart dayStartHour dailyGoal opensOn closesOn leaderboards groupLeaderboards
      maxFreezes freezePrice
      makeUp { windowDays price }
      gifts { key tag reward { ...RewardFields } }
    }
    user(program: $program, userId: $userId) { ...UserFields }
  }`,
  [RewardFields, UserFields],
);

/** A user's field takes one gift, so this asks for it once for each: `gift0`, `gift1` and so on. */
export function giftStates(keys: string[]) {
  const variables = keys.map((_, index) => `$gift${index}: String!`);
  const fields = keys.map((_, index) => `gift${index}: nextClaimAt(gift: $gift${index})`);
  return parse(`query WidgetGifts($program: ID!, $userId: ID!, ${variables}) {
    user(program: $program, userId: $userId) { ${fields} }
  }`) as TadaDocumentNode<{ user: Record<string, string | null> }, Record<string, string>>;
}

export const Viewer = graphql("query WidgetViewer { viewer { userId } }");

export const LobbyBoard = graphql(`
  query WidgetLobbyBoard($program: ID!, $by: Ranking!, $timed: Boolean!) {
    program(id: $program) @include(if: $timed) { timeZone dayStartHour }
    leaderboard(program: $program, by: $by) {
      by date group
      entries(first: 10) { nodes { rank score userId displayName timeZone @include(if: $timed) } }
    }
  }
`);

export const UserBoard = graphql(`
  query WidgetUserBoard($program: ID!, $userId: ID!, $by: Ranking!, $date: Date, $group: String) {
    leaderboard(program: $program, by: $by, date: $date, group: $group) {
      by date group
      entries(first: 5) { nodes { rank score userId displayName } }
      entry(userId: $userId) { rank score userId displayName }
    }
  }
`);

export const CheckIn = graphql(
  `mutation WidgetCheckIn($input: CheckInInput!, $month: Date) {
    outcome: checkIn(input: $input) { status date reward { ...RewardFields } user { ...UserFields } }
  }`,
  [RewardFields, UserFields],
);

export const MakeUp = graphql(
  `mutation WidgetMakeUp($input: MakeUpInput!, $month: Date) {
    outcome: makeUp(input: $input) { status reward { ...RewardFields } user { ...UserFields } }
  }`,
  [RewardFields, UserFields],
);

export const Repair = graphql(
  `mutation WidgetRepair($input: RepairStreakInput!, $month: Date) {
    outcome: repairStreak(input: $input) { status reward { ...RewardFields } user { ...UserFields } }
  }`,
  [RewardFields, UserFields],
);

export const BuyFreeze = graphql(
  `mutation WidgetBuyFreeze($input: BuyFreezeInput!, $month: Date) {
    outcome: buyFreeze(input: $input) { status user { ...UserFields } }
  }`,
  [UserFields],
);

export const Claim = graphql(
  `mutation WidgetClaim($input: ClaimInput!, $gift: String!, $month: Date) {
    outcome: claim(input: $input) { status reward { ...RewardFields } user { ...UserFields nextClaimAt(gift: $gift) } }
  }`,
  [RewardFields, UserFields],
);

export type Reward = ResultOf<typeof RewardFields>;
export type User = ResultOf<typeof UserFields>;
export type Program = ResultOf<typeof UserScreen>["program"];
export type Status = ResultOf<typeof CheckIn | typeof MakeUp | typeof BuyFreeze | typeof Claim>["outcome"]["status"];
