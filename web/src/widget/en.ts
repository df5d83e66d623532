import type { Day } from "@/app/day";
import { formatDate } from "./dates";

const locale = "en";
const count = (number: number, noun: string) => `${number.toLocaleString(locale)} ${noun}${number === 1 ? "" : "s"}`;
const day = (date: Day) => formatDate(date, locale, { month: "long", day: "numeric" });
const fullDay = (date: Day) => formatDate(date, locale, { dateStyle: "long" });

export const en = {
  locale,
  day,
  list: (things: string[]) => new Intl.ListFormat(locale).format(things),
  sentences: (...sentences: string[]) => sentences.join(" "),
  days: (days: number) => count(days, "day"),
  points: (points: number) => count(points, "point"),
  pointsUnit: (points: number): string => (points === 1 ? "point" : "points"),
  freezes: (freezes: number) => count(freezes, "freeze"),
  cards: (cards: number) => count(cards, "make-up card"),

  loading: "Loading…",
  signedOut: "Sign in to check in.",
  expired: "Please sign in again.",
  noAnswer: "We could not reach the server. Please try again.",
  unavailable: "Check-in is not available right now.",
  tryAgain: "Try again",

  streak: "day streak",
  longest: (days: number) => `Your best is ${count(days, "day")}`,
  noStreakYet: "Your streak starts with one day",
  checkIn: "Check in",
  checkedIn: "Checked in today",
  checkedInOn: (date: Day) => `Checked in for ${day(date)}.`,
  notCheckedIn: "Not checked in yet today",
  goal: "Today’s goal",
  goalReached: "Goal reached",
  opensOn: (date: Day) => `Opens on ${fullDay(date)}`,
  endedOn: (date: Day) => `Ended on ${fullDay(date)}`,
  earned: (reward: string) => `You earned ${reward}.`,
  status: {
    CHECKED_IN: "Checked in.",
    ALREADY_CHECKED_IN: "You have already checked in today.",
    PROGRESSED: "Progress saved.",
    TOO_LATE: "That day has ended.",
    CLOSED: "Check-in is closed.",
    MADE_UP: "Made up.",
    DAY_NOT_MISSED: "There is nothing to make up.",
    OUTSIDE_WINDOW: "That was too long ago to make up.",
    QUOTA_USED: "You have too few make-ups left this month.",
    NOT_ENOUGH_POINTS: "You do not have enough points.",
    CLAIMED: "Claimed.",
    ALREADY_CLAIMED: "You have already claimed this gift.",
    NOT_ELIGIBLE: "This gift is not available to you.",
    ADJUSTED: "You bought a freeze.",
    NOT_FOR_SALE: "Freezes are not for sale.",
    FREEZES_OUT_OF_RANGE: "You cannot hold any more freezes.",
    NOT_ENOUGH_CARDS: "You do not have enough make-up cards.",
  },

  rewards: "Coming rewards",
  today: "Today",
  noReward: "No reward",

  gifts: "Gifts",
  claim: "Claim",
  claimGift: (name: string) => `Claim ${name}`,
  claimed: "Claimed",
  nextClaim: (time: string) => `Next: ${time}`,

  freeze: "Streak freeze",
  freezeTerms: (cost: string) => `Covers one missed day, for ${cost || "free"}.`,
  buy: "Buy",
  buyFreeze: "Buy a freeze",
  askFreeze: "Buy a freeze?",

  repairOffer: (streak: number) => `Get your ${streak.toLocaleString(locale)}-day streak back`,
  repairTerms: (days: number, cost: string) => `Make up ${count(days, "day")} for ${cost || "free"}.`,
  repair: "Repair",
  askRepair: "Repair your streak?",
  makeUp: "Make up",
  makeUpDay: (date: Day) => `Make up ${day(date)}`,
  askMakeUp: (date: Day) => `Make up ${day(date)}?`,
  costs: (cost: string) => (cost ? `It costs ${cost}.` : "It is free."),
  makeUpsLeft: (left: number) => `You have ${count(left, "make-up")} left this month.`,
  cancel: "Cancel",

  earlierMonth: "Earlier month",
  laterMonth: "Later month",
  canMakeUp: "Tap to make up",
  state: {
    CHECKED_IN: "Checked in",
    MADE_UP: "Made up",
    FROZEN: "Frozen",
    EXCUSED: "Day off",
    MISSED: "Missed",
    OPEN: "Today",
    BEFORE_START: "",
    FUTURE: "",
  },

  ranking: {
    CURRENT_STREAK: "Top streaks",
    LONGEST_STREAK: "Longest streaks",
    TOTAL_DAYS: "Most days",
    MONTH_DAYS: "Most days this month",
    WEEK_DAYS: "Most days this week",
    WEEK_AMOUNT: "Most this week",
    POINTS: "Most points earned",
    EARLIEST: "Earliest today",
  },
  you: "You",
  emptyBoard: "Nobody is on the board yet.",
  outOfDate: "This board may be out of date.",
  unranked: "You are not on the board yet.",
  hidden: "You are hidden from the board.",
};

export type Text = typeof en;
