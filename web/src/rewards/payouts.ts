import { graphql } from "@/api/graphql";
import { useApi } from "@/api/hooks";
import type { Range } from "@/app/day";
import { useProgram } from "@/app/session";

const PayoutsQuery = graphql(`
  query Payouts($program: ID!, $from: Date!, $to: Date!) {
    analytics(program: $program) {
      payouts(from: $from, to: $to) {
        date pointsPaid pointsSpent pointsAdjusted freezes makeUpCards makeUps items { name quantity }
      }
      activeSeries(from: $from, to: $to) { count }
      activeUsers(from: $from, to: $to)
    }
  }
`);

/** The panels of the page share one answer. */
export function usePayouts(range: Range) {
  const { id, today } = useProgram();
  const query = useApi(PayoutsQuery, { program: id, ...range });
  const { payouts = [], activeSeries = [] } = query.data?.analytics ?? {};
  const days = payouts.map((payout, index) => {
    const active = activeSeries[index]?.count ?? 0;
    return { ...payout, active, perUser: perUser(payout.pointsPaid, active), complete: payout.date < today };
  });
  return { query, days };
}

export const perUser = (points: number, users: number) => (users > 0 ? points / users : null);
