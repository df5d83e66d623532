import {
  asText,
  button,
  column,
  download,
  expect,
  expectAccessible,
  field,
  figure,
  holdRequests,
  number,
  panel,
  play,
  test,
} from "./dashboard";

test("a user's figures, ranks and calendar are the API's", async ({ page, demo }) => {
  const { leaderboard } = await demo.graphql("{ leaderboard { entries(first: 9) { nodes { userId rank } } size } }");
  const { userId, rank } = leaderboard.entries.nodes[8];
  const { user } = await demo.graphql(`{ user(userId: "${userId}") {
    points freezes totalDays makeUpsLeft
    streak { current }
    weeks: streak(unit: WEEK) { current }
    calendar(from: "2026-01-01", to: "2026-12-31") { days { date state } }
  } }`);
  await page.goto(`${demo.url}/user`);
  await field(page, "User id").fill(userId);
  await page.keyboard.press("Enter");

  await expect(figure(page, "Day streak")).toHaveText(number(user.streak.current));
  await expect(figure(page, "Week streak")).toHaveText(number(user.weeks.current));
  await expect(figure(page, "Total days")).toHaveText(number(user.totalDays));
  await expect(figure(page, "Points")).toHaveText(number(user.points));
  await expect(figure(page, "Freezes")).toHaveText(number(user.freezes));
  await expect(figure(page, "Make-ups left")).toHaveText(number(user.makeUpsLeft));
  await expect(column(panel(page, "Ranks"), 3).first()).toHaveText(`${rank} / ${number(leaderboard.size)}`);
  expect(await download(panel(page, "Calendar of 2026"))).toEqual(asText(user.calendar.days));
});

test("support mends a streak, adjusts a balance, hides a user and erases them", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2025-12-31T12:00:00Z");
  await server.graphql(`mutation {
    saveProgram(input: { id: "default", maxFreezes: 1, milestones: [{ measure: TOTAL_DAYS, days: 1, reward: { freezes: 1 } }] }) {
      program { id }
    }
  }`);
  await play(server, {
    "2025-12-31T12:00:00Z": ["ada"],
    "2026-01-02T12:00:00Z": ["ada"],
    "2026-01-04T12:00:00Z": ["ada"],
  });
  const day = (name: string) => page.getByRole("img", { name });
  await page.goto(`${server.url}/user?id=ada`);
  await expect(day("Jan 1, 2026 · Frozen")).toBeVisible();
  await expect(figure(page, "Day streak")).toHaveText("1");

  await button(page, "Make up for free").click();
  await expect(day("Jan 3, 2026 · Made up")).toBeVisible();
  await expect(figure(page, "Day streak")).toHaveText("4");
  await button(page, "Earlier year").click();
  await expect(day("Dec 31, 2025 · Checked in")).toBeVisible();

  for (const [points, outcome, balance] of [
    ["70", "The balance is adjusted", "70"],
    ["70", "The balance is adjusted", "140"],
    ["-500", "does not have that many points", "140"],
  ]) {
    await field(page, "Points ±").fill(points);
    await button(page, "Adjust balance").click();
    await expect(page.getByText(outcome)).toBeVisible();
    await expect(figure(page, "Points")).toHaveText(balance);
  }

  await button(page, "Hide from leaderboards").click();
  await expect(column(panel(page, "Ranks"), 3).first()).toHaveText("Not ranked");
  await button(page, "Show on leaderboards").click();
  await expect(column(panel(page, "Ranks"), 3).first()).toHaveText("1 / 1");

  await button(page, "Erase user…").click();
  await expect(button(page, "Erase user")).toBeDisabled();
  await expectAccessible(page);
  await field(page, "Type “ada” to confirm").fill("ada");
  await button(page, "Erase user").click();
  await expect(page.getByText("holds nothing about “ada”")).toBeVisible();
  expect(await server.graphql("{ dailyCount }")).toEqual({ dailyCount: 0 });
});

test("the amounts take no typing while an adjustment is under way, since it ends by clearing them", async ({
  page,
  daymark,
}) => {
  const server = await daymark("serve", "--test-clock", "2026-06-01T12:00:00Z");
  await play(server, { "2026-06-01T12:00:00Z": ["ada"] });
  await page.goto(`${server.url}/user?id=ada`);
  await field(page, "Points ±").fill("70");
  const release = await holdRequests(page);
  await button(page, "Adjust balance").click();
  await expect(field(page, "Points ±")).not.toBeEditable();
  await expect(field(page, "Freezes ±")).not.toBeEditable();
  release();

  await expect(field(page, "Points ±")).toBeEditable();
  await expect(field(page, "Points ±")).toHaveValue("0");
  await expect(figure(page, "Points")).toHaveText("70");
});
