import type { TFunction } from "i18next";
import {
  CalendarDays,
  Dumbbell,
  FerrisWheel,
  FilePlus,
  Gift,
  GraduationCap,
  type LucideIcon,
  PartyPopper,
  ShoppingBag,
  Trophy,
} from "lucide-react";
import { type Day, plusDays } from "@/app/day";
import type { Reward } from "@/components/reward";
import { newContest, newGift, pointsReward, type Settings } from "./settings";

type Milestone = Settings["milestones"][number];

const steps = (...points: number[]) => points.map((amount) => pointsReward(amount));

function milestone(measure: Milestone["measure"], days: number, reward: Reward, repeats = false): Milestone {
  return { measure, days, repeats, tag: null, reward };
}

const item = (name: string) => pointsReward(0, { items: [{ name, quantity: 1 }] });

export function newLeague(t: TFunction) {
  const tiers = (["bronze", "silver", "gold"] as const).map((tier) => t(`sample.${tier}`));
  return { tiers, size: 30, promote: 7, demote: 5 };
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
  league: {
    icon: Trophy,
    settings: (_, t) => ({
      cycle: steps(10, 10, 15, 15, 20, 20, 50),
      contests: [
        {
          ...newContest,
          key: "league",
          name: t("sample.league"),
          score: "POINTS",
          among: "LEAGUE",
          league: newLeague(t),
          prizes: [
            { toRank: 1, tier: null, reward: pointsReward(100) },
            { toRank: 3, tier: null, reward: pointsReward(50) },
          ],
        },
      ],
    }),
  },
  shop: {
    icon: ShoppingBag,
    settings: (_, t) => ({
      cycle: steps(10, 10, 15, 15, 20, 20, 50),
      gifts: [
        { ...newGift, key: "coupon", name: t("sample.coupon"), every: "ANY_TIME", price: 200, reward: item("coupon") },
        { ...newGift, key: "mug", name: t("sample.mug"), every: "ONCE", price: 1000, stock: 50, reward: item("mug") },
      ],
      pointsExpireMonths: 12,
      categories: [t("sample.orders"), t("sample.refunds"), t("sample.goodwill")],
      historyLength: 100,
    }),
  },
  wheel: {
    icon: FerrisWheel,
    settings: (_, t) => ({
      cycle: steps(10),
      gifts: [
        {
          ...newGift,
          key: "wheel",
          name: t("sample.wheel"),
          needsCheckIn: true,
          prizes: [
            { key: "blank", weight: 40, stock: null, reward: null },
            { key: "small", weight: 45, stock: null, reward: pointsReward(5) },
            { key: "large", weight: 14, stock: null, reward: pointsReward(50) },
            { key: "mug", weight: 1, stock: 10, reward: item("mug") },
          ],
        },
      ],
    }),
  },
  blank: { icon: FilePlus, settings: () => ({}) },
} satisfies Record<string, { icon: LucideIcon; settings: (today: Day, t: TFunction) => Partial<Settings> }>;

export const templateNames = Object.keys(templates) as (keyof typeof templates)[];
