/** The tabs that the playground opens on. Each runs as it is on any server. */
export const examples = [
  `# The play button, or Ctrl-Enter, runs a tab.
# Ctrl-Space completes a name.
# The book icon opens the schema.
query Today {
  program {
    today
    timeZone
  }
  dailyCount
  viewer {
    role
  }
}
`,
  `# Safe to repeat: a day counts and pays once.
# With a user's token, leave out userId.
mutation CheckIn {
  checkIn(input: { userId: "user-1" }) {
    status
    date
    reward {
      points
    }
    user {
      streak {
        current
        expiresAt
      }
    }
  }
}
`,
  `# This month, one character a day.
query Calendar {
  calendar(userId: "user-1") {
    from
    to
    bits
    count
  }
}
`,
  `query Leaderboard {
  leaderboard(by: CURRENT_STREAK) {
    size
    entries(first: 5) {
      nodes {
        rank
        score
        userId
        displayName
      }
    }
  }
}
`,
  `query Analytics {
  analytics {
    totalUsers
    streakLengths {
      minDays
      maxDays
      users
    }
  }
}
`,
];
