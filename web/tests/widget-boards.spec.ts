import { button } from "./dashboard";
import { type App, expect, expectNoViolation, list, test, widget } from "./site";

test.use({ timezoneId: "UTC", expectedError: /^Daymark: |Failed to load resource/ });

async function showLobby(app: App, attributes = "") {
  const { createKey } = await app.mutate(`createKey(input: { name: "lobby", role: DISPLAY }) { key }`);
  await app.show(`<daymark-check-in token="${createKey.key}" parts="board" ${attributes}></daymark-check-in>`);
}

const name = (app: App, userId: string, displayName: string) =>
  app.mutate(`updateUser(input: { userId: "${userId}", displayName: "${displayName}" }) { user { id } }`);

test("a board refreshes by itself while it is in sight", async ({ app, page }) => {
  await page.clock.install();
  await app.open();
  await expect(widget(page)).toContainText("Nobody is on the board yet.");
  await app.play({ 1: ["ann"] });

  await widget(page).evaluate(async (element: HTMLElement) => {
    element.hidden = true;
    await new Promise((resolve) => new IntersectionObserver(resolve).observe(element));
  });
  let reads = 0;
  page.on("request", () => reads++);
  await page.clock.runFor("01:00");
  expect(reads).toBe(0);

  await widget(page).evaluate((element) => element.removeAttribute("hidden"));
  await expect(list(page, "Top streaks")).toHaveText(["1 Anonymous 1 day"]);
});

test("a DISPLAY key and a board make a lobby screen, which says when it is out of date", async ({ app, page }) => {
  await page.clock.install();
  await name(app, "ann", "Ann");
  await showLobby(app);
  await expect(widget(page)).toHaveText("Top streaks Nobody is on the board yet.");

  await app.play({ 1: ["ann", "bob"] });
  await page.clock.fastForward("00:11");
  await expect(widget(page)).toHaveText("Top streaks 1 Ann 1 day 1 Anonymous 1 day");
  await expectNoViolation(page);

  await page.route("**/graphql", (route) => route.abort());
  await page.clock.fastForward("00:11");
  await expect(widget(page)).toContainText("1 Anonymous 1 day This board may be out of date.");
  await page.unrouteAll();
  await expect(widget(page)).not.toContainText("out of date");
});

test("the earliest board shows what the clocks showed on the day that they change", async ({ app, page }) => {
  await app.rules(`timeZone: "Europe/Berlin"`);
  for (const userId of ["bob", "zoe"]) {
    await app.mutate(`updateUser(input: { userId: "${userId}", timeZone: "Africa/Lagos" }) { user { id } }`);
  }
  const userIds = ["ann", "bob", "zoe"];
  for (const userId of userIds) await name(app, userId, userId);
  await app.setClock("2026-10-25T06:30:00Z");
  for (const userId of userIds) await app.mutate(`checkIn(input: { userId: "${userId}" }) { status }`);
  const times = [/bob.*7:30:00\sAM/s, /zoe.*7:30:00\sAM/s, /ann.*7:30:00\sAM/s];

  await app.open(`parts="board" ranking="EARLIEST"`);
  await expect(list(page, "Earliest today")).toHaveText(times);
  await showLobby(app, `ranking="EARLIEST"`);
  await expect(list(page, "Earliest today")).toHaveText(times);
});

test("a league shows its zones and prizes, and then how the last round ended", async ({ app, page }) => {
  await app.rules(`contests: [{
    key: "league", name: "Weekly league", among: LEAGUE
    league: { tiers: ["Bronze", "Silver", "Gold"], size: 3, promote: 2, demote: 1 }
    prizes: [{ toRank: 1, tier: "Silver", reward: { points: 500 } }, { toRank: 2, reward: { points: 20 } }]
  }]`);
  await app.open(`parts="today contest"`);
  await expect(widget(page)).toContainText(
    "Weekly league · Bronze You are not on the board yet. Places 1–2: 20 points",
  );

  await name(app, "ann", "Ann");
  await app.play({ 1: ["ann", "bob"] });
  await button(page, "Check in").click();
  await expect(list(page, "Weekly league")).toHaveText([
    "1 Ann Going up to Silver 1 day",
    "2 Anonymous Going up to Silver 1 day",
    "3 zoe You 1 day",
  ]);
  await expect(widget(page)).toContainText(/Ends Jun 8, 12:00\sAM/);

  // The second cohort sends cy up too, which fills a cohort of Silver.
  await app.play({ 2: ["zoe", "cy"], 8: [] });
  for (const userId of ["ann", "cy", "zoe"]) {
    const placing = `{ user(userId: "${userId}") { lastPlacing(contest: "league") { rank } } }`;
    await expect.poll(async () => (await app.ask(placing)).user.lastPlacing).not.toBeNull();
  }
  await app.play({ 9: ["ann", "cy", "zoe"] });
  await page.reload();
  await expect(list(page, "Weekly league · Silver").last()).toHaveText("3 zoe You Going down to Bronze 1 day");
  await expect(page.getByText(/^Place/)).toHaveText(["Place 1: 500 points", "Place 2: 20 points"]);
  await expect(widget(page)).toContainText(
    "You took place 1 in the round that began on June 1. You went up to Silver. You won 20 points.",
  );
  await expectNoViolation(page);
});

test("it shows the first contest that the user can join, or the one that is named", async ({ app, page }) => {
  await app.rules(`contests: [{ key: "clubs", among: GROUP }, { key: "week" }, { key: "day", every: DAY }]`);
  await app.play({ 1: ["a", "b", "c", "d", "e", "f", "zoe"] });
  await app.open(`parts="contest"`);
  await expect(list(page, "week")).toHaveCount(6);
  await expect(list(page, "week").last()).toHaveText("7 zoe You 1 day");

  await widget(page).evaluate((element) => element.setAttribute("contest", "day"));
  await expect(widget(page)).toContainText(/day\s+Ends Jun 2/);
});
