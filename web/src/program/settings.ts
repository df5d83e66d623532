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
    gifts {
      key name every tag price needsCheckIn stock reward { ...Reward }
      prizes { key weight stock reward { ...Reward } }
    }
    contests {
      key name score every among graceHours
      prizes { toRank tier reward { ...Reward } }
      league { tiers size promote demote }
    }
    pointsExpireMonths categories
    makeUp { windowDays perMonth price beforeStart paysCycle } maxFreezes freezePrice
    leaderboards groupLeaderboards tags userMay membersOnly historyLength partitions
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

export type Gift = Settings["gifts"][number];
export type Contest = Settings["contests"][number];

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

export const newGift: Gift = {
  key: "",
  name: "",
  every: "DAY",
  tag: null,
  price: 0,
  needsCheckIn: false,
  stock: null,
  reward: pointsReward(0),
  prizes: [],
};

export const newContest: Contest = {
  key: "",
  name: "",
  score: "DAYS",
  every: "WEEK",
  among: "EVERYONE",
  graceHours: 0,
  prizes: [],
  league: null,
};

/** Every reward in the rules, with its path in `ProgramInput`. */
export function rewardsIn({ cycle, milestones, bonuses, gifts, contests }: Settings) {
  const inRows = (path: string, rows: { reward: Reward | null }[]) =>
    rows.flatMap(({ reward }, index) => (reward ? [{ path: `${path}[${index}].reward`, reward }] : []));
  return [
    ...cycle.map((reward, index) => ({ path: `cycle[${index}]`, reward })),
    ...Object.entries({ milestones, bonuses, gifts }).flatMap(([name, rows]) => inRows(name, rows)),
    ...gifts.flatMap(({ prizes }, index) => inRows(`gifts[${index}].prizes`, prizes)),
    ...contests.flatMap(({ prizes }, index) => inRows(`contests[${index}].prizes`, prizes)),
  ];
}

export const hourName = (hour: number) => `${String(hour).padStart(2, "0")}:00`;
