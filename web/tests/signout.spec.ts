import type { Page } from "@playwright/test";
import which from "which";
import { button, expect, field, panel, test } from "./dashboard";

const key = "admin-key-for-tests";

test.use({
  expectedError: /status of 401/,
  // Only the whole browser keeps pages for the Back button, and its headless shell does not.
  launchOptions: { executablePath: which.sync("chromium"), ignoreDefaultArgs: ["--disable-back-forward-cache"] },
});

async function signIn(page: Page, url: string, remember = false) {
  await page.goto(url);
  await field(page, "Key").fill(key);
  await field(page, "Stay signed in on this device").setChecked(remember);
  await button(page, "Sign in").click();
  await expect(button(page, "Sign out (admin)")).toBeVisible();
}

/** Playwright's locators lose track of a page that comes back from the cache, so the page is asked directly. */
const playgroundState = (page: Page) =>
  page
    .evaluate(() => ({
      cached: document.body.dataset.visited === "yes",
      token: document.querySelector<HTMLInputElement>("input[type=password]")?.value,
    }))
    .catch(() => undefined);

test("the playground has no key when Back brings it out of the browser's cache", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", key);
  await signIn(page, server.url);
  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expect(field(page, "Token")).toHaveValue(key);
  await expect(panel(page, "Query Editor")).toContainText("query Today");
  await page.waitForLoadState("networkidle");
  await page.evaluate(() => document.body.setAttribute("data-visited", "yes"));
  await page.getByTitle("Back to the dashboard").click();
  await button(page, "Sign out (admin)").click();
  await expect(field(page, "Key")).toBeVisible();

  await page.evaluate(() => history.back());
  await expect.poll(() => playgroundState(page)).toEqual({ cached: true, token: "" });
});

for (const remember of [false, true]) {
  test(`signing out reaches other tabs, with a key ${remember ? "on the device" : "in each tab"}`, async ({
    page,
    context,
    daymark,
  }) => {
    const server = await daymark("serve", "--admin-keys", key);
    await signIn(page, server.url, remember);
    const [playground, away] = [await context.newPage(), await context.newPage()];
    for (const tab of remember ? [] : [playground, away]) await signIn(tab, server.url);
    await playground.goto(`${server.url}/playground`);
    await expect(field(playground, "Token")).toHaveValue(key);
    await away.goto("about:blank");

    await button(page, "Sign out (admin)").click();
    await expect(field(playground, "Token")).toHaveValue("");
    const [request] = await Promise.all([
      playground.waitForRequest("**/graphql"),
      playground.getByRole("button", { name: "Execute query" }).click(),
    ]);
    expect(request.headers().authorization).toBeUndefined();
    await away.goto(server.url);
    await expect(field(away, "Key")).toBeVisible();
  });
}

test("the page of a missing program can sign out", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", key);
  await signIn(page, `${server.url}/?program=gone`);
  await button(page, "Sign out (admin)").click();
  await expect(field(page, "Key")).toBeVisible();
});
