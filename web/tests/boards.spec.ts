import { button, column, download, expect, field, panel, play, setRules, test } from "./dashboard";
import { downloadName, setClock, updateUsers, users } from "./figures";

test("a board that changes during its download has everyone once, ranked by its scores", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-01T12:00:00Z");
  const everyone = users("u", 60);
  await play(server, { "2026-03-01T12:00:00Z": everyone, "2026-03-02T12:00:00Z": everyone.slice(0, 5) });

  // The pages are made small, and before each one some users from the foot of the board rise to its head.
  const waiting = everyone.slice(5).sort();
  let pages = 0;
  await page.route("**/graphql", async (route) => {
    const body = route.request().postData() ?? "";
    if (!body.includes("query Scores")) return route.continue();
    pages++;
    await play(server, { "2026-03-02T12:00:00Z": waiting.splice(-3) });
    await route.continue({ postData: body.replace("first: 10000", "first: 10") });
  });
  await page.goto(`${server.url}/leaderboards?by=TOTAL_DAYS`);
  const rows = await download(panel(page, "Total days"));

  expect(pages).toBeGreaterThan(1);
  expect(rows.map((row) => row.user_id).sort()).toEqual(everyone.toSorted());
  const leaders = rows.filter(({ score }) => score === "2").length;
  expect(rows.map(({ rank, score }) => `${rank} ${score}`)).toEqual([
    ...Array(leaders).fill("1 2"),
    ...Array(60 - leaders).fill(`${leaders + 1} 1`),
  ]);
});

for (const [change, day, morning] of [
  ["forward", "2026-03-08", "-04:00"],
  ["back", "2026-11-01", "-05:00"],
]) {
  test(`Earliest gives each user's own time on the day that clocks go ${change}`, async ({ page, daymark }) => {
    const server = await daymark("serve", "--test-clock", "2026-03-01T12:00:00Z");
    await setRules(server, { timeZone: "America/New_York" });
    await updateUsers(server, ["phoenix"], { timeZone: "America/Phoenix" });
    await play(server, { [`${day}T06:15:30${morning}`]: ["new-york"], [`${day}T09:00:00-07:00`]: ["phoenix"] });
    await page.goto(`${server.url}/leaderboards?by=EARLIEST`);

    const board = panel(page, "Earliest");
    await expect(column(board, 3)).toHaveText(["06:15:30", "09:00:00"]);
    expect((await download(board)).map(({ time }) => time)).toEqual(["06:15:30", "09:00:00"]);
    expect(await downloadName(board)).toBe(`default-earliest-${day}.csv`);
  });
}

test("page 2 of Earliest stays on its day after midnight, until that board is gone", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-01T12:00:00Z");
  await play(server, { "2026-03-01T12:00:00Z": users("u", 22) });
  await page.goto(`${server.url}/leaderboards?by=EARLIEST`);
  await button(page, "Next").click();
  const names = column(panel(page, "Earliest"), 2);
  await expect(names).toHaveCount(2);

  await setClock(server, "2026-03-02T00:00:01Z");
  await expect(button(page, "Mar 3")).toBeVisible();
  await expect(button(page, "Mar 1")).toHaveAttribute("aria-pressed", "true");
  await expect(names).toHaveCount(2);

  await play(server, { "2026-03-03T06:00:00Z": ["lark"] });
  await expect(names).toHaveText(["lark"]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a group has boards of its own, weekly ones among them", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await setRules(server, { dailyGoal: 10, leaderboards: ["TOTAL_DAYS"], groupLeaderboards: ["WEEK_AMOUNT"] });
  await updateUsers(server, ["ann", "bo"], { group: "Night owls" });
  for (const [userId, amount] of Object.entries({ ann: 1200, bo: 3400, cy: 5000 })) {
    await server.graphql("mutation ($input: CheckInInput!) { checkIn(input: $input) { status } }", {
      input: { userId, amount, idempotencyKey: "first" },
    });
  }
  await page.goto(`${server.url}/leaderboards?find=ann`);
  await button(page, "See their group, Night owls").click();
  await page.reload();

  const board = panel(page, "Amount in the week");
  await expect(column(board, 3)).toHaveText(["3,400", "1,200"]);
  await expect(page.locator("tr[aria-current=true] .rank")).toHaveText("2");
  expect((await download(board)).map((row) => row.user_id)).toEqual(["bo", "ann"]);
  expect(await downloadName(board)).toBe("default-week-amount-Night owls-2026-03-02.csv");

  await page.goto(`${server.url}/leaderboards?group=Night+owls+&find=ann+`);
  await expect(panel(page, "Around ann").locator("tr[aria-current=true] .rank")).toHaveText("2");

  await field(page, "Group").fill("Larks");
  await button(page, "Show group").click();
  await expect(board).toContainText("Nobody in this group");
  await button(page, "Show all users").click();
  await expect(panel(page, "Total days")).toContainText("3 users ranked");
});
