import { parse } from "@0no-co/graphql.web";
import type { TadaDocumentNode } from "gql.tada";
import { graphql, type ResultOf, type Schema } from "@/api/graphql";

const RewardFields = graphql(`
  fragment RewardFields on Reward { points pointsUpTo freezes makeUpCards items { name quantity } }
`);

const UserFields = graphql(
  `fragment UserFields on User {
    id userId group tags hidden suspended timeZone today dayEndsAt checkedInToday lastCheckInAt totalDays
    amountToday goalToday restDaysLeft points freezes makeUpCards makeUpsLeft
    expiringPoints { lastDay points }
    streak { current longest }
    repairOffer { from days streak price status reward { ...RewardFields } }
    upcomingRewards { date reward { ...RewardFields } }
    calendar(from: $month) { from days { date state dayOff makeUpOffer { price status reward { ...RewardFields } } } }
    thisMonth: calendar { days { date dayOff } }
  }`,
  [RewardFields],
);

export const UserScreen = graphql(
  `query WidgetScreen($program: ID!, $userId: ID, $month: Date) {
    now
    program(id: $program) {
      id userMay timeZone weekStart dayStartHour restDaysPerWeek opensOn closesOn leaderboards groupLeaderboards
      maxFreezes freezePrice
      gifts {
        key name every tag price left
        reward { ...RewardFields }
        prizes { key weight left reward { ...RewardFields } }
      }
      contests {
        key name score among graceHours
        prizes { toRank tier reward { ...RewardFields } }
        league { tiers }
      }
    }
    user(program: $program, userId: $userId) { ...UserFields }
  }`,
  [RewardFields, UserFields],
);

export type GiftState = { claimStatus: Schema<"ClaimStatus">; nextClaimAt: string | null };

/** A user's fields take one gift, so this asks for them once for each: `status0` and `next0`, and so on. */
export function giftStates(keys: string[]) {
  const variables = keys.map((_, n) => `$gift${n}: String!`);
  const fields = keys.map((_, n) => `status${n}: claimStatus(gift: $gift${n}) next${n}: nextClaimAt(gift: $gift${n})`);
  type States = Record<`status${number}`, GiftState["claimStatus"]> & Record<`next${number}`, GiftState["nextClaimAt"]>;
  return parse(`query WidgetGifts($program: ID!, $userId: ID!, ${variables}) {
    user(program: $program, userId: $userId) { ${fields} }
  }`) as TadaDocumentNode<{ user: States }, Record<string, string>>;
}

export const Viewer = graphql("query WidgetViewer { viewer { userId } }");

export const LobbyBoard = graphql(`
  query WidgetLobbyBoard($program: ID!, $by: Ranking!) {
    leaderboard(program: $program, by: $by) {
      by group
      entries(first: 10) { nodes { rank score timeOfDay userId isMe displayName } }
    }
  }
`);

export const UserBoard = graphql(`
  query WidgetUserBoard($program: ID!, $userId: ID!, $by: Ranking!, $date: Date, $group: String) {
    leaderboard(program: $program, by: $by, date: $date, group: $group) {
      by group
      entries(first: 5) { nodes { rank score timeOfDay userId isMe displayName } }
      entry(userId: $userId) { rank score timeOfDay userId isMe displayName }
    }
  }
`);

export const UserContest = graphql(
  `query WidgetUserContest($program: ID!, $userId: ID!, $contest: String!, $first: Int!) {
    standings(program: $program, contest: $contest, userId: $userId) {
      closesAt final group tier
      moves { fromRank toRank up nextTier }
      entries(first: $first) { nodes { rank score userId isMe displayName } }
      entry(userId: $userId) { rank score userId isMe displayName }
    }
    user(program: $program, userId: $userId) {
      tier(contest: $contest)
      lastPlacing(contest: $contest) { from rank tier nextTier reward { ...RewardFields } }
    }
  }`,
  [RewardFields],
);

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
    outcome: claim(input: $input) {
      status prize
      reward { ...RewardFields }
      user { ...UserFields claimStatus(gift: $gift) nextClaimAt(gift: $gift) }
    }
  }`,
  [RewardFields, UserFields],
);

export type Reward = ResultOf<typeof RewardFields>;
export type User = ResultOf<typeof UserFields>;
export type RepairOffer = NonNullable<User["repairOffer"]>;
export type CalendarDay = User["calendar"]["days"][number];
export type Program = ResultOf<typeof UserScreen>["program"];
export type Contest = Program["contests"][number];
export type Status = ResultOf<typeof CheckIn | typeof MakeUp | typeof BuyFreeze | typeof Claim>["outcome"]["status"];
