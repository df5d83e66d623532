import { button, column, download, expect, field, number, panel, play, test } from "./dashboard";

const days = (score: number) => (score === 1 ? "1 day" : `${score} days`);

const rankings = [
  ["LONGEST_STREAK", "Longest streak", days],
  ["TOTAL_DAYS", "Total days", days],
  ["MONTH_DAYS", "Days in the month", days],
  ["POINTS", "Points earned", (score: number) => `${number(score)} points`],
  ["EARLIEST", "Earliest", (score: number) => new Date(score).toISOString().slice(11, 19)],
  ["CURRENT_STREAK", "Current streak", days],
] as const;

test("every ranking is the API's", async ({ page, demo }) => {
  await page.goto(`${demo.url}/leaderboards`);
  for (const [by, name, written] of rankings) {
    const { leaderboard } = await demo.graphql(`{ leaderboard(by: ${by}) { size entries { nodes { rank score } } } }`);
    await button(page, name).click();
    const board = panel(page, name);
    await expect(column(board, 3)).toHaveText(leaderboard.entries.nodes.map(({ score }) => written(score)));
    await expect(column(board, 1)).toHaveText(leaderboard.entries.nodes.map(({ rank }) => number(rank)));
    await expect(board).toContainText(`${number(leaderboard.size)} users ranked`);
  }
});

test("a board pages both ways, finds a user, and downloads whole", async ({ page, demo }) => {
  const { leaderboard } = await demo.graphql("{ leaderboard { size entries(first: 60) { nodes { rank userId } } } }");
  const { nodes } = leaderboard.entries;
  const board = panel(page, "Current streak");
  const startsAt = (index: number) => expect(column(board, 2).first()).toContainText(nodes[index].userId);
  await page.goto(`${demo.url}/leaderboards`);

  await button(page, "Next").click();
  await startsAt(20);
  await button(page, "Next").click();
  await startsAt(40);
  await button(page, "Previous").click();
  await startsAt(20);
  await page.reload();
  await startsAt(20);
  await button(page, "First page").click();
  await startsAt(0);

  const { userId, rank } = nodes[55];
  await field(page, "User id").fill(userId);
  await button(page, "Find a user").click();
  await expect(page.locator("tr[aria-current=true] .rank")).toHaveText(number(rank));
  await field(page, "User id").fill("nobody");
  await button(page, "Find a user").click();
  await expect(panel(page, "Around nobody")).toContainText("not on this board");

  const rows = await download(board);
  expect(new Set(rows.map((row) => row.user_id)).size).toBe(leaderboard.size);
});

test("a time on the earliest board counts from the program's hour", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-01T00:00:00Z");
  await server.graphql(`mutation { saveProgram(input: { id: "default", dayStartHour: 4 }) { program { id } } }`);
  await play(server, { "2026-03-01T06:15:30Z": ["lark"], "2026-03-02T01:00:00Z": ["owl"] });
  await page.goto(`${server.url}/leaderboards?by=EARLIEST`);
  await expect(column(panel(page, "Earliest"), 3)).toHaveText(["06:15:30", "01:00:00"]);
});

test("users' text stays text, on the page, in a link and in a spreadsheet", async ({ page, daymark }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const formula = '=HYPERLINK("x")&a=%41#+1';
  const server = await daymark("serve", "--test-clock", "2026-03-01T12:00:00Z");
  await play(server, { "2026-03-01T12:00:00Z": [formula, "张三"] });
  for (const input of [
    { userId: formula, displayName: markup },
    { userId: "张三", displayName: "@SUM(A1), {{count}}" },
  ]) {
    await server.graphql("mutation ($input: UpdateUserInput!) { updateUser(input: $input) { user { id } } }", {
      input,
    });
  }

  await page.goto(`${server.url}/leaderboards`);
  expect(await download(panel(page, "Current streak"))).toEqual([
    { rank: "1", user_id: `'${formula}`, display_name: markup, score: "1" },
    { rank: "1", user_id: "张三", display_name: "'@SUM(A1), {{count}}", score: "1" },
  ]);
  await page.getByRole("link", { name: markup }).click();
  await expect(page.getByRole("heading", { name: markup })).toBeVisible();
  await expect(field(page, "User id")).toHaveValue(formula);
  await expect(page.locator("main img")).toHaveCount(0);
});
