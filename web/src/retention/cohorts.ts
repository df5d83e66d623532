import { graphql, type Schema } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import type { Range } from "@/app/day";
import { useProgram } from "@/app/session";

const CohortsQuery = graphql(`
  query Cohorts($program: ID!, $from: Date!, $to: Date!, $unit: Unit!, $periods: Int!) {
    analytics(program: $program) {
      retention(from: $from, to: $to, unit: $unit, periods: $periods) {
        average
        cohorts { from size cells { offset users complete } }
      }
    }
  }
`);

const periodsFollowed = { DAY: 14, WEEK: 12, MONTH: 12 };

export function useCohorts(range: Range, unit: Schema<"Unit">) {
  return useApi(CohortsQuery, { program: useProgram().id, ...range, unit, periods: periodsFollowed[unit] });
}

export type CohortsProps = { query: ReturnType<typeof useCohorts>; unit: Schema<"Unit"> };
