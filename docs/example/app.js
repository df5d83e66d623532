// No operation names a userId: Daymark takes it from the token.
const PAGE = `
  query Page {
    program { cycle { ...reward } makeUp { windowDays price } }
    user {
      checkedInToday points makeUpsLeft cycleStep
      streak { current }
      calendar { from days { date state makeUpStatus } }
    }
    leaderboard {
      entries(first: 5) { nodes { ...entry } }
      me: entry { ...entry }
    }
  }
  fragment entry on LeaderboardEntry { rank score userId displayName }`;
const REWARD = "fragment reward on Reward { points freezes items { name quantity } }";
const CHECK_IN = "mutation { checkIn { status reward { ...reward } } }";
const MAKE_UP = "mutation ($date: Date!) { makeUp(input: { date: $date }) { status reward { ...reward } } }";

const OUTCOMES = {
  CHECKED_IN: "Checked in.",
  ALREADY_CHECKED_IN: "You have already checked in today.",
  MADE_UP: "Made up.",
  DAY_NOT_MISSED: "That day needs no make-up.",
  OUTSIDE_WINDOW: "That day is too long ago.",
  QUOTA_USED: "You have no make-ups left this month.",
  NOT_ENOUGH_POINTS: "You need more points.",
};
const DAY_NOTES = { CHECKED_IN: "done", MADE_UP: "made up", FROZEN: "frozen", MISSED: "missed", OPEN: "today" };

const byId = (id) => document.getElementById(id);
const signIn = byId("sign-in");

async function graphql(query, variables) {
  const response = await fetch(signIn.elements.url.value, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${signIn.elements.token.value}` },
    body: JSON.stringify({ query: `${query} ${REWARD}`, variables }),
  }).catch(() => {
    throw new Error(`No answer. Is Daymark running, with --cors-origins ${location.origin}?`);
  });
  const { data, errors } = await response.json();
  if (!errors) return data;
  if (errors[0].extensions.code === "UNAUTHENTICATED") signIn.hidden = false;
  throw new Error(errors[0].message);
}

/** Runs a mutation, if there is one, then draws the page anew and says what happened. */
async function update(mutation, variables) {
  try {
    const [outcome] = mutation ? Object.values(await graphql(mutation, variables)) : [];
    draw(await graphql(PAGE));
    const earned = outcome?.reward ? ` You earned ${describe(outcome.reward)}.` : "";
    byId("message").textContent = outcome ? OUTCOMES[outcome.status] + earned : "";
  } catch (error) {
    byId("message").textContent = error.message;
  }
}

function draw({ program, user, leaderboard }) {
  signIn.hidden = true;
  byId("page").hidden = false;
  drawRewards(program.cycle, user);
  drawCalendar(program.makeUp, user);
  drawBoard(leaderboard);
}

function drawRewards(cycle, user) {
  byId("summary").textContent = `${user.streak.current}-day streak, ${count(user.points, "point")}`;
  byId("check-in").textContent = user.checkedInToday ? "Come back tomorrow" : "Check in";
  byId("check-in").disabled = user.checkedInToday;
  const steps = cycle.map((reward, index) => {
    const isToday = index + 1 === user.cycleStep;
    const step = element("li", element("b", `Day ${index + 1}`), element("small", describe(reward)));
    step.classList.toggle("earned", isToday ? user.checkedInToday : index + 1 < user.cycleStep);
    step.ariaCurrent = isToday ? "step" : null;
    return step;
  });
  byId("rewards").replaceChildren(...steps);
}

function drawCalendar(rules, { calendar, makeUpsLeft }) {
  const days = calendar.days.map(({ date, state, makeUpStatus }) => {
    const note = makeUpStatus === "MADE_UP" ? makeUpButton(date) : element("small", DAY_NOTES[state] ?? "");
    const day = element("li", element("b", Number(date.slice(8))), note);
    day.classList.toggle("earned", state === "CHECKED_IN" || state === "MADE_UP");
    day.ariaCurrent = state === "OPEN" ? "date" : null;
    return day;
  });
  // JavaScript reads a bare date as UTC, so it must be shown in UTC too.
  const first = new Date(calendar.from);
  days[0].style.gridColumnStart = first.getUTCDay() || 7;
  byId("month").textContent = first.toLocaleDateString("en", { month: "long", year: "numeric", timeZone: "UTC" });
  byId("calendar").replaceChildren(...days);
  byId("make-ups").hidden = rules.windowDays === 0;
  byId("make-ups").textContent = `${count(makeUpsLeft, "make-up")} left, at ${count(rules.price, "point")} each`;
}

function makeUpButton(date) {
  const button = element("button", "Make up");
  button.ariaLabel = `Make up ${date}`;
  button.addEventListener("click", () => update(MAKE_UP, { date }));
  return button;
}

function drawBoard({ entries: { nodes }, me }) {
  const isMe = (entry) => entry.userId === me?.userId;
  const rows = (me && !nodes.some(isMe) ? [...nodes, me] : nodes).map((entry) => {
    const name = `${entry.displayName ?? entry.userId}${isMe(entry) ? " (me)" : ""}`;
    const row = element("tr", ...[entry.rank, name, entry.score].map((text) => element("td", text)));
    row.classList.toggle("earned", isMe(entry));
    return row;
  });
  byId("board").replaceChildren(...rows);
}

function describe({ points, freezes, items }) {
  const parts = [
    points && count(points, "point"),
    freezes && count(freezes, "freeze"),
    ...items.map((item) => `${item.quantity} × ${item.name}`),
  ];
  return parts.filter(Boolean).join(", ");
}

function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Adds strings as text, never as HTML: other users choose the names on the board. */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

signIn.addEventListener("submit", (event) => {
  event.preventDefault();
  update();
});
byId("check-in").addEventListener("click", () => update(CHECK_IN));
