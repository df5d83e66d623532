import type { Page, Request } from "@playwright/test";
import { button, holdRequests } from "./dashboard";
import { type App, expect, expectNoViolation, keyFlags, list, listen, test, tokenFor, widget } from "./site";

test.use({ expectedError: /^Daymark: |Failed to load resource|blocked by CORS policy/ });

const isMutation = (request: Request) => request.postData()?.includes('"mutation ') ?? false;

const zoe = async (app: App) => (await app.ask(`{ user(userId: "zoe") { totalDays points } }`)).user;

/** Lets mutations reach the server, and loses the replies to the first few. */
async function loseReplies(page: Page, count: number, meanwhile?: () => Promise<unknown>) {
  let lost = 0;
  await page.route("**/graphql", async (route) => {
    if (!isMutation(route.request()) || lost++ >= count) return route.continue();
    await route.fetch();
    await meanwhile?.();
    return route.abort();
  });
}

/** Takes the network away, at once or just after the server has got the next mutation. Returns what brings it back. */
async function goOffline(page: Page, when: "now" | "before the reply" | "after the reply") {
  let offline = when === "now";
  await page.route("**/graphql", async (route) => {
    if (offline) return route.abort();
    if (!isMutation(route.request())) return route.continue();
    const response = await route.fetch();
    offline = true;
    return when === "after the reply" ? route.fulfill({ response }) : route.abort();
  });
  return () => page.unrouteAll();
}

const noAnswer = "We could not reach the server. Please try again.";

/** There are two gaps, so a second repair finds one to fill. */
async function openWithTwoGaps(app: App) {
  await app.rules("cycle: [{ points: 10 }], makeUp: { windowDays: 7, perMonth: 5, price: 5 }");
  await app.play({ 1: ["zoe"], 3: ["zoe"], 5: ["zoe"] });
  await app.open();
}

async function repair(page: Page) {
  await button(page, "Repair").click();
  await button(page.getByRole("dialog"), "Repair").click();
}

test("a double tap sends one check-in and fires one event", async ({ app, page }) => {
  await app.rules("cycle: [{ points: 10 }]");
  await app.open();
  const checkIns = await listen(page, "daymark-check-in");
  const sent: Request[] = [];
  page.on("request", (request) => isMutation(request) && sent.push(request));
  await expect(button(page, "Check in")).toBeVisible();

  const release = await holdRequests(page);
  await button(page, "Check in").dblclick();
  release();
  await button(page, "Checked in today").click({ force: true });

  await expect(list(page, "Top streaks")).toHaveCount(1);
  await expect(page.getByRole("status")).toHaveText("Checked in. You earned 10 points.");
  expect(sent).toHaveLength(1);
  expect(await checkIns()).toHaveLength(1);
});

test("the second tap of a double tap on a day does not confirm its make-up", async ({ app, page }) => {
  await app.rules("cycle: [{ points: 10 }], makeUp: { windowDays: 7, perMonth: 2, price: 5 }");
  await app.play({ 1: ["zoe"], 3: [] });
  await app.open();

  await button(page, "Make up June 2").click();
  await button(page, "Make up").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(button(page, "Make up")).toBeEnabled();
  await button(page, "Cancel").click();

  expect(await zoe(app)).toEqual({ totalDays: 1, points: 10 });
});

test("a check-in whose reply is lost across midnight counts one day", async ({ app, page }) => {
  await app.rules("cycle: [{ points: 10 }]");
  await app.open();
  const checkIns = await listen(page, "daymark-check-in");
  await loseReplies(page, 1, () => app.setClock("2026-06-02T00:00:01Z"));

  await button(page, "Check in").click();

  await expect(page.getByRole("status")).toHaveText("Checked in for June 1. You earned 10 points.");
  await expect(button(page, "Check in")).toBeEnabled();
  expect(await checkIns()).toMatchObject([{ date: "2026-06-01" }]);
  expect(await zoe(app)).toEqual({ totalDays: 1, points: 10 });
});

test("a repair whose replies were all lost is read back, and the next repair is a new one", async ({ app, page }) => {
  await openWithTwoGaps(app);
  const madeUp = await listen(page, "daymark-make-up");
  await loseReplies(page, 3);

  await repair(page);
  await expect(page.getByRole("status")).toHaveText("Made up.");
  expect(await zoe(app)).toEqual({ totalDays: 4, points: 25 });

  await repair(page);
  await expect(widget(page)).toContainText("5 day streak");
  expect(await madeUp()).toMatchObject([{ points: 25 }, { points: 20 }]);
});

test("a repair that is tapped again after an outage is paid for once", async ({ app, page }) => {
  await page.clock.setFixedTime("2031-01-01T03:00:00Z");
  await openWithTwoGaps(app);
  await expect(list(page, "Top streaks")).toHaveCount(1);
  const goOnline = await goOffline(page, "before the reply");

  await repair(page);
  await expect(page.getByRole("alert")).toHaveText(noAnswer);
  await goOnline();
  await button(page.getByRole("dialog"), "Repair").click();

  await expect(page.getByRole("status")).toHaveText("Made up.");
  expect(await zoe(app)).toEqual({ totalDays: 4, points: 25 });
});

test("a repair that never arrived, and was then made elsewhere, buys no other gap", async ({ app, page }) => {
  await openWithTwoGaps(app);
  await expect(list(page, "Top streaks")).toHaveCount(1);
  const goOnline = await goOffline(page, "now");
  await repair(page);
  await expect(page.getByRole("alert")).toHaveText(noAnswer);

  await app.mutate(`repairStreak(input: { userId: "zoe" }) { status }`);
  await goOnline();

  await expect(widget(page)).toContainText("3 day streak");
  expect(await zoe(app)).toEqual({ totalDays: 4, points: 25 });
});

async function openShop(app: App) {
  await app.rules(`cycle: [{ points: 30 }], maxFreezes: 2, freezePrice: 10, gifts: [
    { key: "Chest", every: DAY, reward: { points: 5 } }
    { key: "Mug", every: ANY_TIME, price: 10, stock: 5, reward: { items: [{ name: "a mug" }] } }
  ]`);
  await app.play({ 1: ["zoe"] });
  await app.open(`parts="streak gifts freeze"`);
}

async function buy(page: Page, what: string) {
  await button(page, `Buy ${what}`).click();
  await button(page.getByRole("dialog"), "Buy").click();
}

test("a claim whose replies were all lost is read back", async ({ app, page }) => {
  await openShop(app);
  const claims = await listen(page, "daymark-claim");
  await loseReplies(page, 3);

  await button(page, "Claim Chest").click();

  await expect(page.getByRole("status")).toHaveText("Claimed. You earned 5 points.");
  expect(await claims()).toMatchObject([{ gift: "Chest", points: 35 }]);
});

test("a freeze whose replies were all lost is paid for once", async ({ app, page }) => {
  await openShop(app);
  const bought = await listen(page, "daymark-buy-freeze");
  await loseReplies(page, 3);

  await buy(page, "a freeze");

  await expect(page.getByRole("status")).toHaveText("You bought a freeze.");
  expect(await bought()).toHaveLength(1);
  expect(await zoe(app)).toMatchObject({ points: 20 });
});

test("a purchase whose replies were all lost is found, even if the balance hides it", async ({ app, page }) => {
  await openShop(app);
  const claims = await listen(page, "daymark-claim");
  const refund = `adjustBalance(input: { userId: "zoe", points: 10, reference: "refund" }) { status }`;
  await loseReplies(page, 3, () => app.mutate(refund));

  await buy(page, "Mug");
  await expect(page.getByRole("status")).toHaveText("Bought. You got a mug.");
  await buy(page, "Mug");

  await expect(widget(page)).toContainText("3 left.");
  expect(await claims()).toMatchObject([{ points: 30 }, { points: 20 }]);
});

test("a purchase that never arrived is made only when the user asks again", async ({ app, page }) => {
  await openShop(app);
  await expect(widget(page)).toContainText("5 left.");
  const claims = await listen(page, "daymark-claim");
  const goOnline = await goOffline(page, "now");
  await buy(page, "Mug");
  await expect(page.getByRole("alert")).toHaveText(noAnswer);

  await app.mutate(`claim(input: { userId: "zoe", gift: "Mug", idempotencyKey: "elsewhere" }) { status }`);
  await goOnline();
  await expect(widget(page)).toContainText("4 left.");
  expect(await zoe(app)).toMatchObject({ points: 20 });
  expect(await claims()).toEqual([]);

  await button(page.getByRole("dialog"), "Buy").click();
  await expect(page.getByRole("status")).toHaveText("Bought. You got a mug.");
  expect(await zoe(app)).toMatchObject({ points: 10 });
});

test("a check-in whose reply was lost fires its event when the network is back", async ({ app, page }) => {
  await app.rules("cycle: [{ points: 10 }]");
  await app.open();
  const checkIns = await listen(page, "daymark-check-in");
  const goOnline = await goOffline(page, "before the reply");
  await button(page, "Check in").click();
  await expect(page.getByRole("status")).toHaveText(noAnswer);

  await goOnline();

  await expect(page.getByRole("status")).toHaveText("Checked in. You earned 10 points.");
  expect(await checkIns()).toMatchObject([{ date: "2026-06-01", reward: { points: 10 } }]);
});

test("what was earned stays on screen when the next read fails", async ({ app, page }) => {
  await app.rules("cycle: [{ points: 10 }]");
  await app.open();
  await goOffline(page, "after the reply");
  const failed = page.waitForEvent("console", (message) => message.text().startsWith("Daymark: "));

  await button(page, "Check in").click();
  await failed;

  await expect(page.getByRole("status")).toHaveText("Checked in. You earned 10 points.");
});

test("an outage at load is not blamed on a setting, and clears by itself", async ({ app, page }) => {
  const goOnline = await goOffline(page, "now");
  await app.open();
  await expect(page.getByRole("alert")).toHaveText(noAnswer);

  await goOnline();

  await expect(button(page, "Check in")).toBeEnabled();
});

test("a token function that returns an error page, throws or hangs is asked again", async ({ app, page }) => {
  await page.clock.install();
  await app.show("<daymark-check-in></daymark-check-in>");
  await widget(page).evaluate((element, token) => {
    const answers = [
      () => "<html>\n<h1>502 Bad Gateway</h1>",
      () => Promise.reject("down"),
      () => new Promise(() => {}),
    ];
    function fetchToken() {
      element.title = `${answers.length} to go`;
      return (answers.shift() ?? (() => `${token}\n`))();
    }
    Object.assign(element, { token: fetchToken });
  }, tokenFor("zoe"));
  await expect(widget(page)).toHaveAttribute("title", "1 to go");

  await page.clock.fastForward("00:11");

  await expect(button(page, "Check in")).toBeEnabled();
});

test("left open, it moves to the next day by the server's clock, through an outage", async ({ app, page }) => {
  await page.clock.install({ time: "2031-01-01T03:00:00Z" });
  await app.setClock("2026-06-30T23:00:00Z");
  await app.open();
  await button(page, "Check in").click();
  await expect(list(page, "Top streaks")).toHaveCount(1);

  await app.setClock("2026-07-01T00:00:05Z");
  await page.route("**/graphql", (route) => route.abort());
  await page.clock.fastForward("01:00:10");
  await expect(page.getByRole("alert")).toHaveText(noAnswer);
  await expect(widget(page)).not.toContainText("Checked in today");
  await page.unrouteAll();
  await page.clock.fastForward("00:40");

  await expect(page.getByRole("table", { name: "July 2026" })).toBeVisible();
  await expect(page.getByRole("status")).toBeEmpty();
  await button(page, "Check in").click();
  await expect(widget(page)).toContainText("2 day streak");
});

test("a token function is asked once, and again when its token has expired", async ({ app, page }) => {
  const issued: string[] = [];
  await page.exposeFunction("fetchToken", () => {
    issued.push(tokenFor("zoe", 600 + issued.length));
    return issued.at(-1);
  });
  await app.show("<daymark-check-in></daymark-check-in>");
  await expect(page.getByRole("status")).toHaveText("Sign in to check in.");
  await widget(page).evaluate((element) => Object.assign(element, { token: Reflect.get(window, "fetchToken") }));
  await expect(widget(page)).toContainText("Nobody is on the board yet.");
  expect(issued).toHaveLength(1);

  // Tokens go by the real time, so the server is handed an expired one in place of the first.
  await page.route("**/graphql", (route) => {
    const headers = route.request().headers();
    if (headers.authorization === `Bearer ${issued[0]}`) headers.authorization = `Bearer ${tokenFor("zoe", -5)}`;
    return route.continue({ headers });
  });
  await button(page, "Check in").click();

  await expect(list(page, "Top streaks")).toHaveCount(1);
  expect(issued).toHaveLength(2);
});

test("another user's token shows that user, and no token shows nobody", async ({ app, page }) => {
  await app.open();
  await button(page, "Check in").click();
  await expect(page.getByRole("status")).toHaveText("Checked in.");

  await widget(page).evaluate((element, token) => element.setAttribute("token", token), tokenFor("ann"));
  await expect(button(page, "Check in")).toBeEnabled();
  await expect(page.getByRole("status")).toBeEmpty();
  await widget(page).evaluate((element) => element.removeAttribute("token"));
  await expect(widget(page)).toHaveText("Sign in to check in.");
});

test("a wrong setting is named in the element", async ({ app, page }) => {
  for (const [attributes, message] of [
    [`token="${tokenFor("zoe", -5)}"`, "Please sign in again. token is expired"],
    [`token="…"`, `"…" is not a user's token.`],
    [`token="${tokenFor("zoe")}" program="gym"`, /not available right now.*gym/],
  ] as const) {
    await app.show(`<daymark-check-in ${attributes}></daymark-check-in>`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await expectNoViolation(page);

  const logged = page.waitForEvent("console", (message) => message.text().startsWith("Daymark: parts"));
  await app.open(`parts="streak calender"`);
  expect((await logged).text()).toContain(`"calender", which is not one of streak, today`);
});

test("a site that is not in --cors-origins is told so in the console", async ({ daymark, site, page }) => {
  const server = await daymark("serve", ...keyFlags);
  const logged = page.waitForEvent("console", (message) => message.text().startsWith("Daymark: "));
  await site.show(server, `<daymark-check-in token="${tokenFor("zoe")}"></daymark-check-in>`);

  expect((await logged).text()).toContain(`--cors-origins ${site.origin}`);
  await expect(page.getByRole("alert")).toHaveText(noAnswer);
});
