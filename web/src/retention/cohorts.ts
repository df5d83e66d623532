import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import type { Range } from "@/app/day";
import { useProgram } from "@/app/session";
import type { Tag } from "@/app/tags";
import { csvName, slug } from "@/components/csv";
import { sum, useFiguresByTag } from "@/components/figures";

const CohortsQuery = graphql(`
  query Cohorts(
    $program: ID!, $where: SegmentInput, $from: Date!, $to: Date!, $unit: Unit!, $periods: Int!, $mode: RetentionMode!
  ) {
    analytics(program: $program, where: $where) {
      retention(from: $from, to: $to, unit: $unit, periods: $periods, mode: $mode) {
        average
        cohorts { from size cells { offset users complete } }
      }
    }
  }
`);

export type Retention = ResultOf<typeof CohortsQuery>["analytics"]["retention"];

/** What the page asks about retention. The API answers for whole periods, so `covered` can be wider than `range`. */
export type Question = {
  range: Range;
  covered: Range;
  unit: Schema<"Unit">;
  mode: Schema<"RetentionMode">;
  tags: Tag[];
};

const periodsFollowed = { DAY: 14, WEEK: 12, MONTH: 12 };

/** The panels that ask the same question share one answer. */
export function useCohorts({ range, unit, mode, tags }: Question) {
  const variables = { program: useProgram().id, ...range, unit, mode, periods: periodsFollowed[unit] };
  return useFiguresByTag(CohortsQuery, variables, tags);
}

export const fileName = (name: string, { covered, unit, mode, tags }: Question) =>
  csvName(name, "by", slug(unit), slug(mode), ...tags, covered);

/** The counts behind the average at an offset: the users of the cohorts that have finished it, and those retained. */
export function pooled({ cohorts }: Retention, offset: number) {
  const finished = cohorts.filter(({ cells }) => cells[offset]?.complete);
  return {
    size: sum(finished.map(({ size }) => size)),
    users: sum(finished.map(({ cells }) => cells[offset]?.users ?? 0)),
  };
}
