import { button, column, download, expect, field, figure, panel, play, test } from "./dashboard";
import { downloadName, users } from "./figures";

test("All time shows history that lies years back, whole and with its years", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "1997-01-01T12:00:00Z");
  await play(server, {
    "1997-01-01T12:00:00Z": ["a-0"],
    "1997-02-24T12:00:00Z": users("a", 5),
    "1998-03-09T12:00:00Z": users("a", 2),
    "1998-06-30T12:00:00Z": ["a-0"],
    "2026-12-01T12:00:00Z": [],
  });
  await page.goto(server.url);
  await expect(page.getByText("Check-ins from Jan 1, 1997 to Jun 30, 1998")).toBeVisible();
  await button(page, "See check-ins from Jan 1, 1997").click();

  await expect(field(page, "Date range")).toHaveValue("all");
  await expect(figure(page, "DAU")).toHaveText("1");
  await expect(panel(page, "2 years of check-ins")).toContainText("Busiest day in the range: Feb 24, 1997, with 5");
  await expect(panel(page, "Active users").getByRole("application")).toContainText(/, 1997.*, 1998/);
  expect(await downloadName(panel(page, "Active users"))).toBe(
    "default-active-users-by-day-1997-01-01-to-1998-06-30.csv",
  );

  await page.getByRole("link", { name: "Retention" }).click();
  const stickiness = panel(page, "Stickiness");
  await expect(column(stickiness, 2)).toHaveText(["3", "1", "0", "1", "0", "0", "0", "0", "0", "0", "0", "0"]);
  await expect(column(stickiness, 1).last()).toHaveText("366–546 days");
  expect(await download(stickiness)).toHaveLength(546);
});

test("All time says so when it is longer than a range can be", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "1997-01-01T12:00:00Z");
  await play(server, { "1997-01-01T12:00:00Z": ["a"], "2026-12-01T12:00:00Z": ["a"] });
  await page.goto(`${server.url}/?range=all`);

  await expect(page.getByText("A range holds at most 3,660 days")).toBeVisible();
  await expect(panel(page, "10 years of check-ins")).toContainText("Busiest day in the range: Dec 1, 2026");
  await expect(figure(page, "MAU")).toHaveText("0");
});

test("a link with a range that cannot be shown says so", async ({ page, demo }) => {
  for (const search of [
    "from=2026-02-30&to=2026-03-31",
    "from=2026-03-31&to=2026-03-01",
    "from=2027-01-01&to=2027-01-31",
    "from=2026-03-01",
    "range=fortnight",
  ]) {
    await page.goto(`${demo.url}/?${search}`);
    await expect(page.getByRole("alert")).toContainText("“Last 30 days” is shown instead");
  }
  await field(page, "Date range").selectOption("Last 7 days");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Apply keeps the focus, and Back restores the dates", async ({ page, demo }) => {
  await page.goto(`${demo.url}/retention?from=2026-03-01&to=2026-03-31`);
  await field(page, "From").fill("2026-03-10");
  await button(page, "Apply").press("Enter");
  await expect(page.getByText("Mar 10, 2026 – Mar 31, 2026")).toBeVisible();
  await expect(button(page, "Apply")).toBeFocused();

  await page.goBack();
  await expect(field(page, "From")).toHaveValue("2026-03-01");
});

test("the busiest day is in the range, and the first day's figures are today's", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await play(server, { "2026-03-02T12:00:00Z": users("a", 3) });
  await page.goto(`${server.url}/?range=7d`);
  await expect(figure(page, "DAU")).toHaveText("3");
  await expect(panel(page, "Active users")).toContainText("So far today");

  await play(server, { "2026-04-02T12:00:00Z": users("a", 2) });
  await expect(panel(page, "A year of check-ins")).toContainText("Busiest day in the range: Apr 2, 2026, with 2");
});
