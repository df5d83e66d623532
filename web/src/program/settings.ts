import { graphql, type ResultOf, type Schema } from "@/api/graphql";

const RewardFragment = graphql(`
  fragment Reward on Reward { points freezes items { name quantity } }
`);

/** The selection is in the shape of `ProgramInput`, so what is read can be edited and sent back. */
export const SettingsQuery = graphql(
  `
  query Settings($program: ID!) {
    program(id: $program) {
      id name timeZone dayStartHour partitions leaderboards maxFreezes freezePrice
      makeUp { windowDays perMonth price }
      cycle { ...Reward }
      milestones { measure days repeats reward { ...Reward } }
      gifts { key every reward { ...Reward } }
    }
    analytics(program: $program) { totalUsers }
  }
`,
  [RewardFragment],
);

export type Settings = ResultOf<typeof SettingsQuery>["program"];
export type Reward = ResultOf<typeof RewardFragment>;

export type SectionProps = { settings: Settings; set: (change: Partial<Settings>) => void };

export const rankings: Schema<"Ranking">[] = [
  "CURRENT_STREAK",
  "LONGEST_STREAK",
  "TOTAL_DAYS",
  "MONTH_DAYS",
  "POINTS",
  "EARLIEST",
];

export const blankSettings: Settings = {
  id: "",
  name: "",
  timeZone: "UTC",
  dayStartHour: 0,
  partitions: 16,
  leaderboards: rankings,
  maxFreezes: 0,
  freezePrice: null,
  makeUp: { windowDays: 0, perMonth: 0, price: 0 },
  cycle: [],
  milestones: [],
  gifts: [],
};

export const pointsReward = (points: number): Reward => ({ points, freezes: 0, items: [] });

export const hourName = (hour: number) => `${String(hour).padStart(2, "0")}:00`;
