import { column, download, expect, figure, panel, play, setRules, test } from "./dashboard";
import { downloadName, readout } from "./figures";
import { expectEveryLook } from "./looks";

test("Rewards shows what was paid, spent and held, and nothing before counting began", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await setRules(server, {
    cycle: [
      { points: 1250, items: [{ name: "=coupon", quantity: 2 }] },
      { points: 100, items: [{ name: "hat", quantity: 1 }] },
    ],
    maxFreezes: 1,
    freezePrice: 300,
  });
  await play(server, { "2026-03-02T12:00:00Z": ["a", "b"], "2026-03-03T12:00:00Z": ["a", "c"] });
  await server.graphql(`mutation {
    buyFreeze(input: { userId: "a", idempotencyKey: "buy" }) { status }
    adjustBalance(input: { userId: "b", points: -50, idempotencyKey: "take" }) { status }
  }`);
  await page.goto(server.url);
  await page.getByRole("link", { name: "Rewards" }).click();
  await page.reload();

  await expect(page.getByText("Rewards have been counted since Mar 2, 2026")).toBeVisible();
  await expect(figure(page, "Paid")).toHaveText("3,850");
  await expect(figure(page, "Spent")).toHaveText("300");
  await expect(figure(page, "Adjusted")).toHaveText("-50");
  await expect(figure(page, "Per active user")).toHaveText("1,283.3");
  await expect(figure(page, "Held by users")).toHaveText("3,500");
  await expect(column(panel(page, "Items"), 2)).toHaveText(["6", "1"]);
  expect(await download(panel(page, "Items"))).toEqual([
    { name: "'=coupon", quantity: "6" },
    { name: "hat", quantity: "1" },
  ]);

  const byDay = panel(page, "Points by day");
  await expect(await readout(byDay, 1)).toHaveText("Tue, Mar 3, 2026Paid 1,350Spent 300Still in progress");
  expect((await download(byDay)).map((row) => Object.values(row).join())).toEqual([
    "2026-03-02,2500,0,0,0,true",
    "2026-03-03,1350,300,-50,0,false",
  ]);
  expect(await downloadName(byDay)).toBe("default-points-by-day-2026-03-02-to-2026-03-03.csv");
  const perUser = await download(panel(page, "Points for each active user"));
  expect(perUser.map((row) => row.paid_per_active_user)).toEqual(["1250", "675"]);

  await page.goto(`${server.url}/rewards?range=lastMonth`);
  await expect(figure(page, "Held by users")).toHaveText("3,500");
  await expect(figure(page, "Paid")).toHaveCount(0);
});

test("All time goes on after the last check-in, and a chosen tag is said not to apply", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-06-15T12:00:00Z");
  await setRules(server, {
    cycle: [{ points: 40 }],
    tags: ["vip"],
    gifts: [{ key: "tea", every: "DAY", reward: { points: 50 } }],
  });
  await play(server, { "2026-06-15T12:00:00Z": ["a"], "2026-06-18T12:00:00Z": [] });
  await server.graphql(`mutation { claim(input: { userId: "a", gift: "tea" }) { status } }`);
  await page.goto(`${server.url}/rewards?range=all&tag=vip`);
  await expect(figure(page, "Paid")).toHaveText("90");
  await expect(page.getByText("These figures are for all users, not only for vip.")).toBeVisible();
});

test("the statement adds up and downloads, beside the stock and the freezes handed out", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await setRules(server, {
    cycle: [{ points: 100, freezes: 1, makeUpCards: 2 }],
    maxFreezes: 5,
    makeUp: {},
    categories: ["=goodwill"],
    gifts: [
      { key: "mug", name: "Mug", every: "DAY", price: 30, stock: 5, reward: { items: [{ name: "mug" }] } },
      { key: "wheel", name: "Wheel", every: "DAY", prizes: [{ key: "hat", stock: 1, reward: { points: 7 } }] },
    ],
  });
  await play(server, { "2026-03-02T12:00:00Z": ["a", "b"], "2026-03-03T12:00:00Z": ["a"] });
  await server.graphql(`mutation {
    mug: claim(input: { userId: "a", gift: "mug" }) { status }
    wheel: claim(input: { userId: "a", gift: "wheel" }) { status }
    adjustBalance(input: { userId: "b", points: -50, category: "=goodwill", idempotencyKey: "take" }) { status }
  }`);
  await page.goto(`${server.url}/rewards?from=2026-03-03&to=2026-03-03`);

  const statement = panel(page, "Statement");
  await expect(statement.locator(".balance b")).toHaveText(["200", "227"]);
  await expect(statement.getByRole("row", { name: "Total" })).toHaveText("Total10780");
  await expect(figure(page, "Held by users")).toHaveText("227");
  const rows = await download(statement);
  expect(rows.at(0)).toMatchObject({ from: "2026-03-03", to: "2026-03-03", kind: "OPENING", balance: "200" });
  expect(rows.at(-2)).toMatchObject({ kind: "ADJUSTMENT", category: "'=goodwill", credited: "0", debited: "50" });
  expect(rows.at(-1)).toMatchObject({ kind: "CLOSING", balance: "227" });

  await expect(column(panel(page, "Stock left"), 1)).toHaveText(["Mug", "Wheel hat"]);
  await expect(column(panel(page, "Stock left"), 2)).toHaveText(["4", "Sold out"]);
  await expect(figure(page, "Freezes")).toHaveText("1");
  await expect(figure(page, "Make-up cards")).toHaveText("2");
  await expectEveryLook(page);
});
