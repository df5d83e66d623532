import type { Page } from "@playwright/test";
import { button } from "./dashboard";
import { type App, expect, expectNoViolation, list, listen, test, widget } from "./site";

test.use({ timezoneId: "UTC" });

const shop = (app: App) =>
  app.rules(`tags: ["vip"], cycle: [{ points: 30 }], maxFreezes: 1, freezePrice: 25, gifts: [
    { key: "Chest", every: HOUR_4, reward: { points: 5 } }
    { key: "Lucky \\"bag\\"", every: WEEK, reward: { points: 1, pointsUpTo: 9, items: [{ name: "Coupon" }] } }
    { key: "Lounge", every: DAY, tag: "vip", reward: { points: 100 } }
  ]`);

test("a gift is claimed by keyboard, and comes back by itself", async ({ app, page }) => {
  await page.clock.install();
  await shop(app);
  await app.open(`parts="streak gifts"`);
  const claims = await listen(page, "daymark-claim");
  await expect(list(page, "Gifts")).toHaveText(["Chest 5 points Claim", `Lucky "bag" 1–9 points and Coupon Claim`]);

  await button(page, "Claim Chest").press("Enter");
  await expect(page.getByRole("status")).toHaveText("Claimed. You earned 5 points.");
  await expect(list(page, "Gifts").first()).toContainText(/You earned 5 points. Next: Jun 1, 4:00\sPM/);
  await expect(button(page, "Claimed")).toBeFocused();
  await expectNoViolation(page);

  await app.setClock("2026-06-01T16:00:00Z");
  await page.clock.fastForward("04:00:05");
  await button(page, "Claim Chest").dblclick();
  await expect(widget(page)).toContainText("10 points");
  expect(await claims()).toMatchObject([{ gift: "Chest", reward: { points: 5 } }, { points: 10 }]);
});

test("a freeze is sold to a user who has the points and the room", async ({ app, page }) => {
  await shop(app);
  await app.open();
  const bought = await listen(page, "daymark-buy-freeze");
  await expect(widget(page)).toContainText("Covers one missed day, for 25 points. You do not have enough points.");

  await button(page, "Check in").click();
  await button(page, "Buy a freeze").click();
  await expect(page.getByRole("dialog")).toContainText("It costs 25 points.");
  await button(page, "Buy").click();

  await expect(page.getByRole("status")).toHaveText("You bought a freeze.");
  await expect(page.getByRole("status")).toBeFocused();
  await expect(widget(page)).toContainText("You cannot hold any more freezes.");
  expect(await bought()).toMatchObject([{ points: 5 }]);

  await app.rules("userMay: [CHECK_IN]");
  await page.reload();
  await expect(button(page, "Checked in today")).toBeVisible();
  await expect(widget(page)).not.toContainText(/Gifts|Streak freeze/);
});

test("a shop says what each gift costs, what is left, and why one cannot be had", async ({ app, page }) => {
  await app.rules(`cycle: [{ points: 30 }], gifts: [
    { key: "mug", name: "A mug", every: ANY_TIME, price: 20, stock: 1, reward: { items: [{ name: "Mug" }] } }
    { key: "hello", name: "Welcome", every: ONCE, needsCheckIn: true, reward: { points: 1 } }
  ]`);
  await app.open();
  await expect(list(page, "Gifts")).toHaveText([
    "A mug Mug It costs 20 points. 1 left. You do not have enough points. Buy",
    "Welcome 1 point Check in first. Claim",
  ]);
  await expect(button(page, "Buy A mug")).toBeDisabled();

  await button(page, "Check in").click();
  await button(page, "Buy A mug").click();
  await button(page.getByRole("dialog"), "Buy").dblclick();
  await expect(page.getByRole("status")).toHaveText("Bought. You got Mug.");
  await expect(list(page, "Gifts").first()).toContainText("Sold out.");
  await button(page, "Claim Welcome").click();
  await expect(list(page, "Gifts").last()).toHaveText("Welcome You earned 1 point. Claimed");
  await expect(widget(page)).toContainText("11 points");
});

test("a price that rose while the user was asked is not paid", async ({ app, page }) => {
  const charge = (price: number) =>
    app.rules(`cycle: [{ points: 100 }], maxFreezes: 1, freezePrice: ${price}
      makeUp: { windowDays: 7, perMonth: 2, price: ${price} }
      gifts: [{ key: "Mug", every: ANY_TIME, price: ${price}, reward: { items: [{ name: "Mug" }] } }]`);
  let price = 1;
  await charge(price);
  await app.play({ 1: ["zoe"], 3: [] });
  await app.open();

  for (const offer of ["Buy Mug", "Buy a freeze", "Repair", "Make up June 2"]) {
    await button(page, offer).click();
    await charge(++price);
    await widget(page).evaluate((element: HTMLElement & { refresh(): void }) => element.refresh());
    await page.getByRole("dialog").getByRole("button").last().click();
    await expect(page.getByRole("status")).toContainText("The offer has changed, so nothing was spent.");
  }
  expect(await app.ask(`{ user(userId: "zoe") { points } }`)).toEqual({ user: { points: 100 } });
});

/** The letter on the slice that is under the wheel's pointer. */
const underPointer = (page: Page) =>
  page.locator(".wheel svg").evaluate((wheel) => {
    const { x, y, width, height } = wheel.getBoundingClientRect();
    const hits = (wheel.getRootNode() as ShadowRoot).elementsFromPoint(x + width / 2, y + height / 6);
    return hits.find((hit) => hit.closest(".slices"))?.parentElement?.textContent?.trim();
  });

test("a wheel lands on what the server drew, and turns only for those who want motion", async ({ app, page }) => {
  await app.rules(`cycle: [{ points: 30 }], gifts: [{ key: "Wheel", every: ANY_TIME, price: 5, prizes: [
    { key: "car", stock: 0, reward: { items: [{ name: "a car" }] } }
    { key: "pen", stock: 1, weight: 3, reward: { items: [{ name: "a pen" }] } }
    { key: "blank", stock: 1 }
  ] }]`);
  await app.play({ 1: ["zoe"] });
  await app.open(`parts="gifts"`);
  const claims = await listen(page, "daymark-claim");
  await expect(list(page, "Prizes and chances")).toHaveText(["A a car Gone", "B a pen 75%", "C No prize 25%"]);
  const results = { pen: ["B", "You won a pen."], blank: ["C", "No prize this time."] };

  for (const [turn, reducedMotion] of (["reduce", "no-preference"] as const).entries()) {
    await page.emulateMedia({ reducedMotion });
    await button(page, "Spin Wheel").press("Enter");
    await button(page.getByRole("dialog"), "Spin").press("Enter");
    await expect(page.locator(".spun")).toHaveCSS("animation-name", reducedMotion === "reduce" ? "none" : "spin");
    await expect(page.getByRole("status")).toHaveCSS("opacity", "1");

    const { prize } = (await claims())[turn] as { prize: keyof typeof results };
    expect([await underPointer(page), await page.getByRole("status").textContent()]).toEqual(results[prize]);
  }
  await expect(widget(page)).toContainText("Sold out.");
  await expectNoViolation(page);
});
