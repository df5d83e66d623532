import { graphql, type ResultOf } from "@/api/graphql";
import type { Day } from "@/app/day";
import { RewardFragment } from "@/components/reward";

export const ContestsQuery = graphql(
  `
  query Contests($program: ID!) {
    program(id: $program) {
      contests {
        key name score every among graceHours
        prizes { toRank tier reward { ...Reward } }
        league { tiers size promote demote }
      }
      changes { at fields }
    }
  }
`,
  [RewardFragment],
);

type Program = ResultOf<typeof ContestsQuery>["program"];

export type Contest = Program["contests"][number];

/** Which period of which contest is meant. Without a date it is the current one. */
export type PeriodName = { program: string; contest: string; date: Day | null };

/** Which of a period's tables is meant. A contest among everyone has only one, and all three are null. */
export type TableName = { group: string | null; tier: string | null; cohort: number | null };

/** The instant since which the contests are known to have had today's rules. Changes are listed newest first. */
export function rulesSince({ changes }: Program) {
  const change = changes.find(({ fields }) => fields.includes("contests")) ?? changes.at(-1);
  return change ? Date.parse(change.at) : 0;
}

export const prizeFor = ({ prizes }: Contest, tier: string | null, rank: number) =>
  prizes.find((prize) => rank <= prize.toRank && (prize.tier === null || prize.tier === tier))?.reward ?? null;
