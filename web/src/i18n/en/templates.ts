export const templates = {
  template: {
    daily: {
      name: "Daily reward",
      definition: "Rising points over a seven-day streak, a prize every 30 days, and two make-ups a month.",
    },
    monthly: {
      name: "Monthly calendar",
      definition:
        "Each check-in opens the month’s next reward. A missed day loses nothing, and each month starts afresh.",
    },
    goal: {
      name: "Learning goal",
      definition: "A day counts at 20 units of work, with freezes, a reminder and a weekly board.",
    },
    thrice: {
      name: "Three times a week",
      definition: "The streak lasts as long as every week has three check-ins, on any days.",
    },
    event: {
      name: "Limited event",
      definition: "Two weeks from today, with rising rewards and a prize for coming every day.",
    },
    blank: {
      name: "Blank",
      definition: "Streaks and boards, with no rewards yet.",
    },
    league: {
      name: "Weekly league",
      definition: "Cohorts of 30 race for points each week, and move between three tiers.",
    },
    shop: {
      name: "Points shop",
      definition: "Points buy coupons and a mug with a limited stock, and expire after a year.",
    },
    wheel: {
      name: "Prize wheel",
      definition: "Each day’s check-in earns one spin, with one rare prize in limited stock.",
    },
  },
  sample: {
    league: "Weekly league",
    bronze: "Bronze",
    silver: "Silver",
    gold: "Gold",
    coupon: "Coupon",
    mug: "Mug",
    wheel: "Daily spin",
    orders: "Orders",
    refunds: "Refunds",
    goodwill: "Goodwill",
  },
} as const;
