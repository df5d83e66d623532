export const retention = {
  retention: {
    title: "Retention",
    unit: "Period",
    mode: "Counts as retained",
    cells: "Cells",
    shares: "Shares",
    users: "Counts",
    cohorts: "Cohorts",
    cohort: "Cohort",
    average: "Average",
    retained: "Retained",
    unfinished: "Still in progress, and left out of the average",
    emptyCohorts: "Periods without new users are not listed.",
    noCohorts: "Nobody checked in for the first time during this range.",
    curve: "Average retention",
    curveDefinition: "Users retained over cohort sizes, in finished periods only.",
    noCurve: "No cohort has finished a period yet.",
    widened: {
      WEEK: "Cohorts, average retention and lifecycle count whole weeks, so they cover {{dates}}.",
      MONTH: "Cohorts, average retention and lifecycle count whole months, so they cover {{dates}}.",
    },
  },
  unit: {
    DAY: {
      name: "Day",
      offset: "Day {{offset}}",
    },
    WEEK: {
      name: "Week",
      offset: "Week {{offset}}",
    },
    MONTH: {
      name: "Month",
      offset: "Month {{offset}}",
    },
  },
  stickiness: {
    days: "Days checked in",
    title: "Stickiness",
    definition: "Users by how many of the range’s {{days}} they checked in on.",
  },
  lifecycle: {
    title: "Lifecycle",
    definition: "Each period’s active users above the line, and those who dropped out below it.",
    "new": "New",
    newDefinition: "first check-in",
    returning: "Returning",
    returningDefinition: "also active the period before",
    resurrected: "Resurrected",
    resurrectedDefinition: "back after a gap",
    dormant: "Dormant",
    dormantDefinition: "active the period before, not this one",
  },
  mode: {
    EXACT: {
      name: "In that period",
      DAY: "Users by the day of their first check-in, and the share who checked in on each later day.",
      WEEK: "Users by the week of their first check-in, and the share who checked in during each later week.",
      MONTH: "Users by the month of their first check-in, and the share who checked in during each later month.",
    },
    ON_OR_AFTER: {
      name: "Then or later",
      DAY: "Users by the day of their first check-in, and the share who checked in on each later day or at any time since. A share can still rise.",
      WEEK: "Users by the week of their first check-in, and the share who checked in during each later week or at any time since. A share can still rise.",
      MONTH:
        "Users by the month of their first check-in, and the share who checked in during each later month or at any time since. A share can still rise.",
    },
  },
  habits: {
    title: "Where habits break",
    definition:
      "Of the runs of daily check-ins that began in the range, the share that lasts to each day, by Kaplan-Meier: a young run counts for the days that it has had. Make-ups, freezes and excused days do not carry a run on.",
    going: "Still going",
    noDrop: "There is no drop to name yet.",
    none: "No run that began in this range has finished its first day.",
    steepest_one:
      "The steepest drop is on day {{day}}, from {{before}} to {{after}}: {{count, number}} run broke there.",
    steepest_other:
      "The steepest drop is on day {{day}}, from {{before}} to {{after}}: {{count, number}} runs broke there.",
  },
  difference: {
    title: "Difference in retention",
    definition: "The average retention of “{{first}}” less that of “{{second}}”, in finished periods only.",
    at: "Compare at",
    ahead: "“{{ahead}}” is ahead of “{{behind}}” by {{gap}} percentage points.",
    level: "“{{ahead}}” and “{{behind}}” are level.",
    chance: "This could be chance.",
    real: "This is unlikely to be chance.",
    oneWay: "With 95% confidence, “{{ahead}}” is between {{least}} and {{most}} points ahead.",
    eitherWay: "With 95% confidence, “{{ahead}}” is anywhere from {{least}} points behind to {{most}} points ahead.",
    points: "Difference, in points",
    interval: "95% interval",
    between: "{{low}} to {{high}}",
    outOf: "{{users, number}} of {{size, number}}",
    couldBeChance: "Could be chance?",
    yes: "Yes",
    unlikely: "Unlikely",
    caution:
      "Choose the period before you look: even with no real difference, about one period in twenty says “Unlikely”. The tag is the cause only if users got it at random.",
    overlap_one:
      "{{count, number}} user carries both tags and counts on both sides, so the intervals may be wider than they need be.",
    overlap_other:
      "{{count, number}} users carry both tags and count on both sides, so the intervals may be wider than they need be.",
    none: "Both tags need a cohort that has finished a period after its first.",
  },
} as const;
