import { CalendarDays, Dumbbell, FilePlus, Gift, GraduationCap, type LucideIcon, PartyPopper } from "lucide-react";
import { type Day, plusDays } from "@/app/day";
import type { Reward } from "@/components/reward";
import { pointsReward, type Settings } from "./settings";

type Milestone = Settings["milestones"][number];

const steps = (...points: number[]) => points.map((amount) => pointsReward(amount));

function milestone(measure: Milestone["measure"], days: number, reward: Reward, repeats = false): Milestone {
  return { measure, days, repeats, tag: null, reward };
}

/** Starting points for a new program. */
export const templates = {
  daily: {
    icon: Gift,
    settings: () => ({
      cycle: steps(10, 10, 15, 15, 20, 20, 50),
      milestones: [milestone("STREAK", 30, pointsReward(200), true)],
      makeUp: { windowDays: 7, perMonth: 2, price: 30, beforeStart: false, paysCycle: false },
    }),
  },
  monthly: {
    icon: CalendarDays,
    settings: () => ({
      cycleBy: "MONTH_DAYS",
      cycle: Array.from({ length: 31 }, (_, index) => pointsReward(index % 7 === 6 ? 50 : 10)),
      milestones: [milestone("MONTH_DAYS", 25, pointsReward(200))],
      makeUp: { windowDays: 30, perMonth: 3, price: 20, beforeStart: true, paysCycle: true },
    }),
  },
  goal: {
    icon: GraduationCap,
    settings: () => ({
      dailyGoal: 20,
      lateDays: 1,
      remindHours: 3,
      cycle: steps(10),
      maxFreezes: 2,
      freezePrice: 100,
      milestones: [milestone("STREAK", 7, pointsReward(30, { freezes: 1 }), true)],
      leaderboards: ["CURRENT_STREAK", "LONGEST_STREAK", "WEEK_AMOUNT"],
    }),
  },
  thrice: {
    icon: Dumbbell,
    settings: () => ({
      restDaysPerWeek: 4,
      cycle: steps(10),
      milestones: [milestone("WEEK_DAYS", 3, pointsReward(30))],
      leaderboards: ["CURRENT_STREAK", "TOTAL_DAYS", "WEEK_DAYS"],
    }),
  },
  event: {
    icon: PartyPopper,
    settings: (today) => ({
      opensOn: today,
      closesOn: plusDays(today, 13),
      cycleBy: "TOTAL_DAYS",
      cycleHolds: true,
      cycle: steps(10, 20, 30, 40, 50, 60, 100),
      milestones: [milestone("TOTAL_DAYS", 14, pointsReward(500))],
      leaderboards: ["TOTAL_DAYS", "POINTS"],
    }),
  },
  blank: { icon: FilePlus, settings: () => ({}) },
} satisfies Record<string, { icon: LucideIcon; settings: (today: Day) => Partial<Settings> }>;

export const templateNames = Object.keys(templates) as (keyof typeof templates)[];
