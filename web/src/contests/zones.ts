type Rules = { league: { tiers: string[]; size: number; promote: number; demote: number } | null };

/** Where a place in a league leads, if not to the same tier. It follows `League.nextTier` on the server. */
export function moveFor({ league }: Rules, table: { tier: string | null; size: number }, rank: number) {
  if (!league || table.tier === null) return null;
  const place = league.tiers.indexOf(table.tier);
  const [above, below] = [league.tiers[place + 1], league.tiers[place - 1]];
  if (above && rank <= league.promote) return { zone: "up", tier: above } as const;
  if (below && rank > Math.max(league.size, table.size) - league.demote) return { zone: "down", tier: below } as const;
  return null;
}
