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
