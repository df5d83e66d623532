import { createHmac } from "node:crypto";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { preview } from "vite";
import { test as base, type Daymark, expect } from "./daymark";

const adminKey = "the-admin-key-of-this-test";
const secret = "the-secret-of-the-login-server";
const flags = ["--admin-keys", adminKey, "--jwt-secret", secret, "--test-clock", "2026-06-10T12:00:00Z"];

const test = base.extend<{ origin: string }>({
  /** Serves docs/example as it is, from a port of its own. */
  origin: async ({}, use) => {
    const site = await preview({
      configFile: false,
      build: { outDir: join(import.meta.dirname, "..", "..", "docs", "example") },
      preview: { host: "127.0.0.1", port: 0 },
    });
    await use(new URL(site.resolvedUrls?.local[0] ?? "").origin);
    await site.close();
  },
});

function tokenFor(sub: string, seconds = 600) {
  const signed = [{ alg: "HS256" }, { sub, exp: Math.floor(Date.now() / 1000) + seconds }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}

async function signIn(page: Page, origin: string, server: Daymark, token: string) {
  await page.goto(origin);
  await page.getByLabel("GraphQL URL").fill(`${server.url}/graphql`);
  await page.getByLabel("User's token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("a user checks in, makes up a day and climbs the board", async ({ daymark, origin, page }) => {
  const server = await daymark("serve", ...flags, "--cors-origins", origin);
  const mutate = (fields: string) => server.graphql(`mutation { ${fields} }`, {}, adminKey);
  const checkIn = (...ids: string[]) =>
    mutate(ids.map((id) => `${id}: checkIn(input: { userId: "${id}" }) { status }`).join(" "));
  const rivals = ["ann", "bob", "cy", "dee", "eve"];
  await mutate(`saveProgram(input: {
    id: "default"
    cycle: [{ points: 10 }, { points: 20 }, { points: 30 }, { items: [{ name: "coupon" }] }]
    makeUp: { windowDays: 7, perMonth: 2, price: 5 }
  }) { program { id } }`);
  await mutate(`updateUser(input: { userId: "ann", displayName: "<b>Ann</b>" }) { user { id } }`);
  await checkIn("zoe");
  await mutate(`setClock(input: { to: "2026-06-11T12:00:00Z" }) { now }`);
  await checkIn(...rivals);
  await mutate(`setClock(input: { to: "2026-06-12T12:00:00Z" }) { now }`);
  await checkIn(...rivals);

  await signIn(page, origin, server, tokenFor("zoe"));
  const rewards = page.getByRole("region", { name: "Rewards" });
  const days = page.getByRole("region", { name: "June 2026" }).getByRole("listitem");
  const board = page.getByRole("region", { name: "Top streaks" }).locator("tbody tr");
  await expect(rewards).toContainText("0-day streak, 10 points");
  await expect(rewards.getByRole("listitem")).toContainText(["10 points", "20 points", "30 points", "1 × coupon"]);
  await expect(days).toHaveCount(30);
  await expect(board.first().getByRole("cell")).toHaveText(["1", "<b>Ann</b>", "2"]);

  await page.getByRole("button", { name: "Check in" }).click();
  await expect(page.getByRole("status")).toHaveText("Checked in. You earned 10 points.");
  await expect(page.getByRole("button", { name: "Come back tomorrow" })).toBeDisabled();
  await expect(board.last().getByRole("cell")).toHaveText(["6", "zoe (me)", "1"]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByRole("button", { name: "Make up 2026-06-11" }).click();
  await expect(days.nth(10)).toContainText("made up");
  await expect(rewards).toContainText("3-day streak, 15 points");
  await expect(rewards.locator("[aria-current]")).toContainText("Day 3");
  await expect(page.getByText("1 make-up left, at 5 points each")).toBeVisible();
  await expect(board.first().getByRole("cell")).toHaveText(["1", "zoe (me)", "3"]);
});

test("the page can read why its token was refused", async ({ daymark, origin, page }) => {
  const server = await daymark("serve", ...flags, "--cors-origins", origin);

  await signIn(page, origin, server, tokenFor("zoe", -5));

  await expect(page.getByRole("status")).toHaveText("token is expired");
});

test("a page from an origin that is not listed gets no answer", async ({ daymark, origin, page }) => {
  const server = await daymark("serve", ...flags);

  await signIn(page, origin, server, tokenFor("zoe"));

  await expect(page.getByRole("status")).toContainText(`--cors-origins ${origin}`);
});
