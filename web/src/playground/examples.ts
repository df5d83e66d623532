/** The tabs that the playground opens on. Each runs as it is on any server, and changes no real program. */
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
  `# This makes a program of its own to try things in, so it
# needs an admin's key. Your real programs stay as they are.
# Safe to repeat: a day counts and pays once.
mutation CheckIn {
  saveProgram(input: { id: "playground-sandbox" }) {
    program {
      id
    }
  }
  checkIn(input: { program: "playground-sandbox", userId: "user-1" }) {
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
  `# This month, one character a day. Put in the id of one of your users.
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
