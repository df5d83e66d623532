import type { Reward, Settings } from "./settings";

export const perfectDays = 30;

/** What a new user is paid for checking in on every day of a month. All three measures are then the day's number. */
export function perfectMonth({ cycle, milestones, maxFreezes }: Settings): Reward {
  const paid = Array.from({ length: perfectDays }, (_, index) => {
    const day = index + 1;
    const reached = milestones.filter(({ days, repeats }) => (repeats ? day % days === 0 : day === days));
    return [cycle[index % cycle.length] ?? [], reached.map(({ reward }) => reward)];
  }).flat(2);

  const items = paid.flatMap((reward) => reward.items);
  const names = new Set(items.map(({ name }) => name));
  return {
    points: sum(paid.map(({ points }) => points)),
    freezes: Math.min(sum(paid.map(({ freezes }) => freezes)), maxFreezes),
    items: [...names].map((name) => ({
      name,
      quantity: sum(items.filter((item) => item.name === name).map(({ quantity }) => quantity)),
    })),
  };
}

/** A field that is being typed in may be NaN, and counts as nothing. */
const sum = (amounts: number[]) => amounts.reduce((total, amount) => total + (amount || 0), 0);
