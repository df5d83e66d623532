import { expect, expectNoViolation, list, test, widget } from "./site";

test.use({ expectedError: /^Daymark: |Failed to load resource/ });

const key = "the-key-of-the-lobby-screen";
const lobby = (attributes = "") => `<daymark-check-in token="${key}" parts="board" ${attributes}></daymark-check-in>`;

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
  await expect(list(page, "Top streaks")).toHaveText(["1 ann 1 day"]);
});

test("a key and a board make a lobby screen, which says when it is out of date", async ({ startApp, page }) => {
  await page.clock.install();
  const app = await startApp("--analyst-keys", key);
  await app.show(lobby());
  await expect(widget(page)).toHaveText("Top streaks Nobody is on the board yet.");

  await app.play({ 1: ["ann", "bob"] });
  await page.clock.fastForward("00:11");
  await expect(widget(page)).toHaveText("Top streaks 1 ann 1 day 1 bob 1 day");
  await expectNoViolation(page);

  await page.route("**/graphql", (route) => route.abort());
  await page.clock.fastForward("00:11");
  await expect(widget(page)).toContainText("1 bob 1 day This board may be out of date.");
  await page.unrouteAll();
  await expect(widget(page)).not.toContainText("out of date");
});

test("the earliest board shows what the clocks showed on the day that they change", async ({ startApp, page }) => {
  const app = await startApp("--analyst-keys", key);
  await app.rules(`timeZone: "Europe/Berlin"`);
  await app.mutate(`updateUser(input: { userId: "zoe", timeZone: "Africa/Lagos" }) { user { id } }`);
  await app.setClock("2026-10-25T06:30:00Z");
  for (const userId of ["ann", "zoe"]) await app.mutate(`checkIn(input: { userId: "${userId}" }) { status }`);
  const times = [/zoe.*7:30:00\sAM/s, /ann.*7:30:00\sAM/s];

  await app.open(`parts="board" ranking="EARLIEST"`);
  await expect(list(page, "Earliest today")).toHaveText(times);
  await app.show(lobby(`ranking="EARLIEST"`));
  await expect(list(page, "Earliest today")).toHaveText(times);
});
