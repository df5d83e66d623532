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
    }
  }
`,
  [RewardFragment],
);

export type Contest = ResultOf<typeof ContestsQuery>["program"]["contests"][number];

/** Which period of which contest is meant. Without a date it is the current one. */
export type PeriodName = { program: string; contest: string; date: Day | null };

/** Which of a period's tables is meant. A contest among everyone has only one, and all three are null. */
export type TableName = { group: string | null; tier: string | null; cohort: number | null };
