import { graphql, type ResultOf, type Schema } from "@/api/graphql";
import { type Reward, RewardFragment } from "@/components/reward";

/** The selection is in the shape of `ProgramInput`, so what is read can be edited and sent back. */
export const SettingsFragment = graphql(
  `
  fragment Settings on Program {
    id name timeZone dayStartHour weekStart opensOn closesOn
    dailyGoal restDays restDaysPerWeek lateDays remindHours
    cycle { ...Reward } cycleBy cycleHolds
    milestones { measure days repeats tag reward { ...Reward } }
    bonuses { key from to weekdays daysOfMonth tag percent reward { ...Reward } }
    gifts { key every tag reward { ...Reward } }
    makeUp { windowDays perMonth price beforeStart paysCycle } maxFreezes freezePrice
    leaderboards groupLeaderboards tags userMay historyLength partitions
  }
`,
  [RewardFragment],
);

export const SavedFragment = graphql("fragment Saved on Program { ...Settings revision hasUsers changes { at } }", [
  SettingsFragment,
]);

export const SavedQuery = graphql("query Saved($program: ID!) { program(id: $program) { ...Saved } }", [SavedFragment]);

export type Settings = ResultOf<typeof SettingsFragment>;
export type Saved = ResultOf<typeof SavedFragment>;
export type Setting = keyof Settings;

export const settingsOf = ({ revision, hasUsers, changes, ...settings }: Saved): Settings => settings;

export type SectionProps = { settings: Settings; set: (change: Partial<Settings>) => void };

export const userActions: Schema<"UserAction">[] = [
  "CHECK_IN",
  "CHECK_IN_LATE",
  "SEND_AMOUNT",
  "MAKE_UP",
  "CLAIM",
  "BUY_FREEZE",
  "SET_NAME",
  "SET_TIME_ZONE",
  "SET_HIDDEN",
  "SEE_OTHERS",
];

export const rankings: Schema<"Ranking">[] = [
  "CURRENT_STREAK",
  "LONGEST_STREAK",
  "TOTAL_DAYS",
  "MONTH_DAYS",
  "POINTS",
  "EARLIEST",
  "WEEK_DAYS",
  "WEEK_AMOUNT",
];

export function pointsReward(points: number, extras?: Partial<Reward>): Reward {
  return { points, pointsUpTo: null, freezes: 0, makeUpCards: 0, items: [], ...extras };
}

/** Every reward in the rules, with its path in `ProgramInput`. */
export function rewardsIn(settings: Settings) {
  const occasions = (["milestones", "bonuses", "gifts"] as const).flatMap((list) =>
    settings[list].flatMap(({ reward }, index) => (reward ? [{ path: `${list}[${index}].reward`, reward }] : [])),
  );
  return [...settings.cycle.map((reward, index) => ({ path: `cycle[${index}]`, reward })), ...occasions];
}

export const hourName = (hour: number) => `${String(hour).padStart(2, "0")}:00`;
