type TierMove = { fromRank: number; toRank: number; up: boolean; nextTier: string };

/** Where a place in a league leads, if not to the same tier. */
export function moveFor(moves: TierMove[], rank: number) {
  const move = moves.find(({ fromRank, toRank }) => fromRank <= rank && rank <= toRank);
  return move && ({ zone: move.up ? "up" : "down", tier: move.nextTier } as const);
}
