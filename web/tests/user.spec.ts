import {
  asText,
  button,
  column,
  download,
  expect,
  field,
  figure,
  number,
  panel,
  play,
  setRules,
  test,
} from "./dashboard";

const noon = "2026-06-01T12:00:00Z";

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

test("the calendar's weeks start on the program's day", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await setRules(server, { weekStart: "SUNDAY" });
  await play(server, { [noon]: ["ada"] });
  await page.goto(`${server.url}/user?id=ada`);
  await expect(page.locator(".month").first().locator("small")).toHaveText([..."SMTWTFS"]);
  await expect(button(page, "Jun 7, 2026 · Still to come")).toHaveCSS("grid-column-start", "1");
});

test("a user whose only day is undone can still be reached, unlike one who never came", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await play(server, { [noon]: ["ada"] });
  await server.graphql(`mutation { undoDay(input: { userId: "ada", date: "2026-06-01" }) { status } }`);
  await page.goto(`${server.url}/user?id=ada`);
  await expect(figure(page, "Total days")).toHaveText("0");
  await page.goto(`${server.url}/user?id=bo`);
  await expect(page.getByText("This program holds nothing about “bo”")).toBeVisible();
});

test("a pasted id is trimmed, unless a user has it as it is", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await play(server, { [noon]: ["ada", "bo", "bo "], "2026-06-02T12:00:00Z": ["bo "] });
  await page.goto(`${server.url}/user`);
  for (const [pasted, days] of [
    [" ada ", "1"],
    ["bo ", "2"],
    ["bo\t", "1"],
  ]) {
    await field(page, "User id").fill(pasted);
    await button(page, "Look up").click();
    await expect(figure(page, "Total days")).toHaveText(days);
  }
});

test("the history lists the newest events first, a page at a time", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await setRules(server, { historyLength: 50, cycle: [{ points: 10 }] });
  const days = Array.from({ length: 22 }, (_, day) => [
    new Date(Date.UTC(2026, 5, day + 1, 12)).toISOString(),
    ["ada"],
  ]);
  await play(server, Object.fromEntries(days));
  await page.goto(`${server.url}/user?id=ada`);
  await field(page, "Points ±").fill("-20");
  await field(page, "Note").fill("<b>Paid twice</b>");
  await button(page, "Adjust balance").click();

  const rows = panel(page, "History").locator("tbody tr");
  await expect(rows.first().locator("td")).toHaveText([
    /Jun 22/,
    "Balance adjusted<b>Paid twice</b>",
    "-20 points",
    "200",
  ]);
  await expect(rows).toHaveCount(20);
  await button(page, "Show earlier events").click();
  await expect(rows).toHaveCount(23);
  await expect(rows.last()).toContainText("Checked in · Jun 1, 2026");
});
