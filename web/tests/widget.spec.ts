import { gzipSync } from "node:zlib";
import { button } from "./dashboard";
import { type App, expect, expectNoViolation, list, listen, test, tokenFor, widget } from "./site";

const rivals = ["ann", "bob", "cy", "dee", "eve"];
const makeUps = "makeUp: { windowDays: 7, perMonth: 2, price: 5 }";

/** It is 4 June. zoe checked in on the 1st and the 2nd and missed the 3rd, on which her rivals began. */
async function lapse(app: App) {
  await app.rules(`${makeUps}, cycle: [
    { points: 10 }, { points: 20 }, { points: 5, pointsUpTo: 50 }, { items: [{ name: "Coupon", quantity: 2 }] }
    { freezes: 1 }, { makeUpCards: 1 }, { points: 1000, items: [{ name: "A month of premium" }] }
  ], maxFreezes: 1, userMay: [CHECK_IN, MAKE_UP, SEE_OTHERS]`);
  await app.play({ 1: ["zoe"], 2: ["zoe"], 3: rivals, 4: rivals });
}

test("the widget is one file of at most 35 kB gzipped", async ({ app, page }) => {
  const files: Promise<Buffer>[] = [];
  page.on("response", (response) => {
    if (!["document", "fetch", "other"].includes(response.request().resourceType())) files.push(response.body());
  });
  await app.open();
  await expect(button(page, "Check in")).toBeVisible();

  expect(files).toHaveLength(1);
  expect(gzipSync(await files[0]).length).toBeLessThanOrEqual(35_000);
});

test("a user checks in, makes up a day and climbs the board", async ({ app, page }) => {
  await lapse(app);
  await app.open();
  const [checkIns, madeUp] = [await listen(page, "daymark-check-in"), await listen(page, "daymark-make-up")];
  const board = list(page, "Top streaks");
  await expect(widget(page)).toContainText("0 day streak");
  await expect(list(page, "Coming rewards")).toHaveText([
    /Today\s+\+10 points/,
    /Fri\s+\+20 points/,
    /Sat\s+5–50 points/,
    /Sun\s+Coupon × 2/,
    /Mon\s+1 freeze/,
    /Tue\s+1 make-up card/,
    /Wed\s+\+1,000 points\s+A month of premium/,
  ]);
  await expect(widget(page)).toContainText("You are not on the board yet.");

  await button(page, "Check in").click();
  await expect(page.getByRole("status")).toHaveText("Checked in. You earned 10 points.");
  await expect(button(page, "Checked in today")).toBeDisabled();
  await expect(board.last()).toHaveText("6 zoe You 1 day");
  const reward = { points: 10, pointsUpTo: null, freezes: 0, makeUpCards: 0, items: [] };
  expect(await checkIns()).toEqual([
    { program: "default", userId: "zoe", date: "2026-06-04", streak: 1, points: 40, reward },
  ]);

  await button(page, "Make up June 3").click();
  await expect(page.getByRole("dialog")).toContainText("It costs 5 points. You have 2 make-ups left this month.");
  await expect(page.getByRole("dialog")).toContainText(/You will earn Coupon × 2\..* you will give back 10 points\./);
  await button(page, "Cancel").click();
  await expect(button(page, "Make up June 3")).toBeFocused();
  await page.keyboard.press("Enter");
  await button(page, "Make up").click();
  await expect(page.getByRole("cell", { name: "3 Made up" })).toBeVisible();
  await expect(page.getByRole("status")).toHaveText("Made up. You earned Coupon × 2. You gave back 10 points.");
  await expect(page.getByRole("status")).toBeFocused();
  await expect(board.first()).toHaveText("1 zoe You 4 days");
  expect(await madeUp()).toMatchObject([{ streak: 4, points: 25 }]);
});

test("a repair uses cards before points, and waits until the user has enough", async ({ app, page }) => {
  const grant = (gift: string) =>
    app.mutate(`adjustBalance(input: { userId: "zoe", ${gift}, idempotencyKey: "${gift}" }) { status }`);
  await app.rules(makeUps);
  await app.play({ 1: ["zoe"], 2: ["zoe"], 5: [] });
  await grant("makeUpCards: 1");
  await app.open();
  await expect(widget(page)).toContainText(
    "Get your 4-day streak back Make up 2 days for 1 make-up card and 5 points. You do not have enough points.",
  );
  await expect(button(page, "Repair")).toBeHidden();
  await button(page, "Make up June 4").click();
  await expect(page.getByRole("dialog")).toContainText("It costs 1 make-up card.");

  await grant("points: 7");
  await page.reload();
  await button(page, "Repair").click();
  await button(page.getByRole("dialog"), "Repair").click();
  await expect(widget(page)).toContainText("4 day streak Your best is 4 days 2 points");
  await expect(page.getByText("streak back")).toBeHidden();
});

test("the calendar starts on the program's weekday, and reaches a missed day of last month", async ({ app, page }) => {
  await app.rules("weekStart: SUNDAY, restDays: [SUNDAY], makeUp: { windowDays: 7, perMonth: 1, price: 0 }");
  await app.play({ 27: ["zoe"], 29: ["zoe"] });
  await app.setClock("2026-07-01T12:00:00Z");
  await app.open();
  const firstWeek = page.getByRole("row").nth(1).getByRole("cell");
  await expect(page.getByRole("columnheader")).toHaveText(["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]);
  await expect(firstWeek).toHaveText(["", "", "", "1 Today", "2", "3", "4"]);
  await expect(button(page, "Later month")).toBeDisabled();

  await button(page, "Earlier month").click();
  await expect(page.getByRole("cell", { name: "28 Day off" })).toBeVisible();
  await button(page, "Make up June 30").click();
  await expect(page.getByRole("dialog")).toContainText("It is free.");
  await button(page, "Make up").click();
  await expect(page.getByRole("table", { name: "June 2026" })).toContainText("30 Made up");
  await button(page, "Later month").click();
  await expect(page.getByRole("table", { name: "July 2026" })).toBeVisible();
});

test("what the program has off is left out", async ({ app, page }) => {
  await app.rules("leaderboards: [EARLIEST], dayStartHour: 4");
  await app.play({ 1: ["zoe"], 3: [] });
  await app.open();
  await button(page, "Check in").click();
  await expect(page.getByRole("status")).toHaveText("Checked in.");
  await expect(page.getByRole("list")).toHaveCount(0);
  await expect(page.getByRole("button")).toHaveCount(3);

  await widget(page).evaluate((element) => element.setAttribute("ranking", "EARLIEST"));
  await expect(list(page, "Earliest today")).toHaveText([/1\s+zoe\s+You\s+12:00:00\sPM/]);
});

test("attributes choose the parts, the program and the group's board", async ({ app, page }) => {
  await app.mutate(`saveProgram(input: { id: "gym", groupLeaderboards: [TOTAL_DAYS] }) { program { id } }`);
  for (const [userId, group] of Object.entries({ zoe: "Owls", ann: "Owls", bob: "Larks" })) {
    const who = `program: "gym", userId: "${userId}"`;
    await app.mutate(
      `updateUser(input: { ${who}, group: "${group}" }) { user { id } } checkIn(input: { ${who} }) { date }`,
    );
  }
  await app.open(`program="gym" parts="board" ranking="TOTAL_DAYS" own-group`);

  await expect(widget(page)).toHaveText("Most days · Owls 1 Anonymous 1 day 1 zoe You 1 day");
});

test("a user who may not check in or make up gets no button for it", async ({ app, page }) => {
  await lapse(app);
  await app.rules("userMay: [SET_NAME]");
  await app.open();

  await expect(widget(page)).toContainText("Not checked in yet today");
  await expect(page.getByRole("cell", { name: "3 Missed" })).toBeVisible();
  await expect(page.getByRole("button", { name: /Check in|Make up|Repair/ })).toHaveCount(0);
});

test("a campaign says when it opens and when it ended", async ({ app, page }) => {
  await app.rules(`opensOn: "2026-06-03", closesOn: "2026-06-04", cycle: [{ points: 10 }]`);
  await app.open();
  await expect(widget(page)).toContainText("Opens on June 3, 2026");
  await expect(list(page, "Coming rewards")).toHaveText([/Wed/, /Thu/]);
  await expect(button(page, "Check in")).toBeHidden();

  await app.play({ 4: [] });
  await page.reload();
  await expect(button(page, "Check in")).toBeVisible();
  await app.play({ 5: [] });
  await button(page, "Check in").click();
  await expect(page.getByRole("status")).toHaveText("Check-in is closed.");
  await expect(widget(page)).toContainText("Ended on June 4, 2026");
  await expect(list(page, "Coming rewards")).toHaveCount(0);
});

test("a program that has ended invites nobody, and the days since are not missed", async ({ app, page }) => {
  await app.rules(`closesOn: "2026-06-03", gifts: [{ key: "chest", every: DAY, reward: { points: 1 } }]`);
  await app.play({ 1: ["zoe"], 6: [] });
  await app.open(`ranking="TOTAL_DAYS"`);
  await expect(page.getByRole("cell", { name: /Missed|Today/ })).toHaveText(["2 Missed", "3 Missed"]);

  await widget(page).evaluate((element, token) => element.setAttribute("token", token), tokenFor("ann"));
  await expect(list(page, "Most days")).toHaveText(["1 Anonymous 1 day"]);
  await expect(widget(page)).not.toContainText(/starts with|yet|Claim/);
});

test("a day that counted before there was a goal has not reached it", async ({ app, page }) => {
  await app.play({ 1: ["zoe"] });
  await app.rules("dailyGoal: 20");
  await app.open(`parts="today"`);

  await expect(widget(page)).toHaveText("Checked in today");
});

test("a goal shows its progress, and no button", async ({ app, page }) => {
  async function walk(amount: number) {
    await app.mutate(`checkIn(input: { userId: "zoe", amount: ${amount}, idempotencyKey: "${amount}" }) { status }`);
    await widget(page).evaluate((element: HTMLElement & { refresh(): void }) => element.refresh());
  }
  await app.rules("dailyGoal: 8000");
  await app.open();
  await expect(widget(page)).toContainText("Today’s goal 0 / 8,000");
  await expect(button(page, "Check in")).toBeHidden();

  await walk(2000);
  await expect(page.getByRole("progressbar", { name: "Today’s goal" })).toHaveJSProperty("position", 0.25);
  await walk(7000);
  await expect(widget(page)).toContainText("Goal reached 9,000 / 8,000");
  await expectNoViolation(page);
});

test("today keeps the goal that it began with", async ({ app, page }) => {
  await app.rules("dailyGoal: 20");
  await app.mutate(`checkIn(input: { userId: "zoe", amount: 5, idempotencyKey: "a" }) { status }`);
  await app.rules("dailyGoal: 50");
  await app.open(`parts="today"`);

  await expect(widget(page)).toHaveText("Today’s goal 5 / 20");
});

test("it shows today's and coming days off, and the rest days that are left", async ({ app, page }) => {
  await app.rules("restDaysPerWeek: 2");
  await app.play({ 1: ["zoe"], 3: [] });
  await app.open();
  await expect(widget(page)).toContainText("You have 1 rest day left this week.");

  await app.rules("restDaysPerWeek: 0, restDays: [WEDNESDAY]");
  await page.reload();
  await expect(page.getByRole("cell", { name: "10 Day off" })).toBeVisible();
  await button(page, "Earlier month").click();
  await expect(page.getByRole("table", { name: "May 2026" })).toBeVisible();
  await expect(widget(page)).toContainText("Today is a day off.");
});

test("it warns of points that expire, and explains a balance below zero", async ({ app, page }) => {
  await app.rules("cycle: [{ points: 30 }], pointsExpireMonths: 1");
  await app.play({ 1: ["zoe"] });
  await app.open();
  await expect(widget(page)).toContainText("30 points will expire The last day to spend them is July 31, 2026.");

  await app.mutate(`adjustBalance(input: { userId: "zoe", points: -20, idempotencyKey: "a" }) { status }
    undoDay(input: { userId: "zoe", date: "2026-06-01" }) { status }`);
  await page.reload();
  await expect(widget(page)).toContainText("-20 points Some points were taken back.");
  await expect(widget(page)).not.toContainText("expire");
});

test("a suspended user is offered nothing", async ({ app, page }) => {
  await app.rules(`maxFreezes: 1, freezePrice: 0, gifts: [{ key: "chest", every: DAY, reward: { points: 1 } }]`);
  await app.mutate(`updateUser(input: { userId: "zoe", suspended: true }) { user { id } }`);
  await app.open(`parts="today gifts freeze"`);

  await expect(widget(page)).toHaveText("Check-in is closed.");
});

test("names stay text, and a long one does not widen a phone's page", async ({ app, page }) => {
  const name = `<img src=x onerror=alert(1)>${"W".repeat(36)}`;
  await app.rules(`cycle: [{ items: [{ name: "<b>${"M".repeat(40)}</b>" }] }]`);
  await app.mutate(`updateUser(input: { userId: "ann", displayName: "${name}" }) { user { id } }`);
  await app.play({ 1: ["ann"] });
  await page.setViewportSize({ width: 320, height: 700 });
  await app.open();
  await button(page, "Check in").click();

  await expect(page.getByRole("status")).toContainText("You earned <b>MMM");
  await expect(list(page, "Top streaks").first()).toContainText(name);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

for (const [colorScheme, lang, checkIn, makeUp, background] of [
  ["light", "en", "Check in", "Make up June 3", "rgb(255, 255, 255)"],
  ["dark", "zh-CN", "签到", "补签6月3日", "rgb(24, 27, 36)"],
] as const) {
  test(`it follows a ${colorScheme} device and a page in ${lang}, with no axe violation`, async ({ app, page }) => {
    await lapse(app);
    await page.emulateMedia({ colorScheme });
    await app.open();
    await page.locator("html").evaluate((root, lang) => root.setAttribute("lang", lang), lang);
    await expect(page.locator(".widget")).toHaveCSS("background-color", background);
    await expect(page.getByText("eve")).toBeVisible();
    await expectNoViolation(page);

    await button(page, checkIn).click();
    await expect(page.getByText("zoe")).toBeVisible();
    await expectNoViolation(page);
    await button(page, makeUp).click();
    await expectNoViolation(page);
  });
}

test("the page can set the theme, the language and the colours", async ({ app, page }) => {
  await app.open(`theme="dark" lang="zh"`);
  await widget(page).evaluate(({ style }) => style.setProperty("--daymark-accent", "light-dark(red, rgb(1, 2, 3))"));

  await expect(button(page, "签到")).toHaveCSS("background-color", "rgb(1, 2, 3)");
  await expect(page.locator(".widget")).toHaveCSS("background-color", "rgb(24, 27, 36)");
});

test("the demo has a page that runs it, and a real server has none", async ({ daymark, page }) => {
  const [demo, server] = await Promise.all([daymark("demo", "--test-clock", "2026-06-17T15:00:00Z"), daymark("serve")]);
  await page.goto(`${demo.url}/widget`);
  await button(page, "Check in").click();
  await expect(page.getByRole("status")).toContainText("Checked in. You earned");
  await expectNoViolation(page);

  await page.getByLabel("User").fill("a newcomer");
  await page.getByLabel("Language").selectOption("中文");
  await expect(widget(page)).toContainText("0 天连续签到");
  await expect(page.getByRole("status")).toBeEmpty();
  expect((await fetch(`${server.url}/widget`)).status).toBe(404);
});
