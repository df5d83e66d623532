import { button, expect, expectAccessible, field, figure, panel, play } from "./dashboard";
import { test } from "./redis";

const noon = "2026-06-01T12:00:00Z";

test.use({ expectedError: /Failed to load resource/ });

test("one banner says that Redis is down, and the page catches up by itself", async ({ page, daymark, redis }) => {
  const server = await daymark("serve", "--redis", redis.url, "--test-clock", noon);
  await play(server, { [noon]: ["ada"] });
  await page.goto(`${server.url}/retention`);
  await expect(panel(page, "Cohorts").getByRole("table")).toBeVisible();

  await redis.stop();
  await expect(page.getByRole("alert")).toContainText("Daymark is running, but Redis is not answering.");
  await expect(panel(page, "Cohorts").getByRole("table")).toBeVisible();
  await button(page, "Month").click();
  await expect(panel(page, "Cohorts")).toContainText("This will load when Daymark answers again.");
  await expect(page.getByRole("alert")).toHaveCount(1);
  await expectAccessible(page);

  await redis.start();
  await expect(panel(page, "Cohorts").getByRole("table")).toContainText("Jun 2026");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test.describe("in Chinese", () => {
  test.use({ locale: "zh-CN" });

  test("the first-run screen notices an outage, and a page opened during one", async ({ page, daymark, redis }) => {
    const server = await daymark("serve", "--redis", redis.url);
    await page.goto(server.url);
    await expect(page.locator("pre")).toContainText("curl");
    await redis.stop();
    await expect(page.getByRole("alert")).toContainText("Redis 没有响应");
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("Redis 没有响应");
    await redis.start();
    await expect(page.locator("pre")).toContainText("curl");
  });
});

test("a save to a paused server waits to learn its fate, and keeps the edits", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await page.goto(`${server.url}/program`);
  await field(page, "Name").fill("Gym");
  server.pause();
  await button(page, "Save changes").click();
  await expect(page.getByText("This page will say what happened")).toBeVisible({ timeout: 30_000 });
  await expect(page.getByText("Daymark is not answering.")).toBeVisible();
  await expect(field(page, "Name")).toHaveValue("Gym");

  server.resume();
  await expect(page.getByText("Daymark is not answering.")).toBeHidden();
});

test("a page first opened while the server is down waits for it", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await page.goto(server.url);
  await expect(page.locator("pre")).toContainText("curl");
  await server.stop();
  await page.getByRole("link", { name: "Retention" }).click();
  await expect(page.getByRole("alert")).toContainText("Daymark is not answering.");
  await expect(page.getByText("This will load when Daymark answers again.")).toBeVisible();

  await daymark("serve", "--listen", new URL(server.url).host);
  await expect(page.getByRole("heading", { name: "Retention", exact: true })).toBeVisible();
});

test("a first download while the server is out of reach leaves the page in place", async ({ page, context, demo }) => {
  await page.goto(`${demo.url}/user?id=user-0092`);
  const calendar = panel(page, "Calendar of 2026");
  await expect(button(calendar, "Download CSV")).toBeVisible();
  await page.route("**/assets/*.js", async (route) => {
    await context.setOffline(true);
    await route.abort();
  });
  await button(calendar, "Download CSV").click();
  await expect(page.getByText("Daymark is not answering.")).toBeVisible();
  await expect(calendar.locator(".months")).toBeVisible();

  await page.unrouteAll();
  await Promise.all([page.waitForEvent("load"), context.setOffline(false)]);
  await Promise.all([page.waitForEvent("download"), button(calendar, "Download CSV").click()]);
});

test("the User page follows midnight", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await play(server, { [noon]: ["ada"] });
  await page.goto(`${server.url}/user?id=ada`);
  await expect(page.getByText("Checked in today")).toBeVisible();
  await expect(panel(page, "Ranks").getByRole("row", { name: "Current streak" })).toContainText("1 / 1");

  await play(server, { "2026-06-03T00:00:01Z": [] });
  await expect(page.getByText("Not checked in today")).toBeVisible();
  await expect(figure(page, "Day streak")).toHaveText("0");
  await expect(button(page, "Jun 2, 2026 · Missed")).toBeVisible();
  await expect(panel(page, "Ranks").getByRole("row", { name: "Current streak" })).toContainText("Not ranked");
});

test("looking up the user on screen reads them again", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await play(server, { [noon]: ["ada"] });
  await page.goto(`${server.url}/user?id=ada`);
  const rank = panel(page, "Ranks").getByRole("row", { name: "Total days" });
  await expect(rank).toContainText("1 / 1");
  // Left alone, ranks are read only once a minute.
  await play(server, { [noon]: ["bo"] });
  await button(page, "Look up").click();
  await expect(rank).toContainText("1 / 2");
});
