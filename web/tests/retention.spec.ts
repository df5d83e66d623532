import {
  asText,
  button,
  column,
  download,
  expect,
  holdRequests,
  number,
  panel,
  percent,
  play,
  test,
} from "./dashboard";
import { downloadName, users } from "./figures";

const range = `from: "2026-03-20", to: "2026-06-17"`;

/** A share that would round to 0% or 100% without being so gets a decimal. */
const cell = (share: number) => percent(share, share % 1 > 0 && /^(0|100)%$/.test(percent(share, 0)) ? 1 : 0);

for (const [name, unit, periods] of [
  ["Day", "DAY", 14],
  ["Week", "WEEK", 12],
  ["Month", "MONTH", 12],
] as const) {
  test(`cohorts and lifecycle by ${name.toLowerCase()} are the API's, and mark what is unfinished`, async ({
    page,
    demo,
  }) => {
    const { analytics } = await demo.graphql(`{ analytics {
      retention(${range}, unit: ${unit}, periods: ${periods}) { average cohorts { size cells { users complete } } }
      lifecycle(${range}, unit: ${unit}) { from to complete active new returning resurrected dormant }
    } }`);
    const { average } = analytics.retention;
    const cohorts = analytics.retention.cohorts.filter(({ size }) => size > 0);
    const shares = (finished: boolean) =>
      cohorts.flatMap(({ size, cells }) =>
        cells.filter(({ complete }) => complete === finished).map(({ users }) => cell(users / size)),
      );
    await page.goto(`${demo.url}/retention`);
    await button(page, name).click();

    const map = panel(page, "Cohorts");
    await expect(column(map, 2)).toHaveText(["", ...cohorts.map(({ size }) => number(size))]);
    expect(await map.locator("tr:not(.average) .heat").allTextContents()).toEqual(shares(true));
    await expect(map.locator("td.unfinished")).toHaveText(shares(false));
    const curve = await download(panel(page, "Average retention"));
    expect(curve.map(({ retained }) => Number(retained))).toEqual(average.filter((share) => share !== null));

    const lifecycle = panel(page, "Lifecycle");
    expect(await download(lifecycle)).toEqual(asText(analytics.lifecycle));
    await expect(lifecycle.locator("path.unfinished").first()).toBeVisible();
  });
}

test("stickiness is the API's", async ({ page, demo }) => {
  const { analytics } = await demo.graphql(`{ analytics { stickiness(${range}) { days: minDays users } } }`);
  await page.goto(`${demo.url}/retention`);
  expect(await download(panel(page, "Stickiness"))).toEqual(asText(analytics.stickiness));
});

test("a range that is too long is cut, or refused in the page's own words", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await play(server, { "2026-03-02T12:00:00Z": ["a"] });
  await page.goto(`${server.url}/retention?from=1990-01-01&to=2026-03-02&unit=MONTH`);
  await expect(page.getByText("A range holds at most 3,660 days")).toBeVisible();
  await expect(panel(page, "Cohorts").getByRole("table")).toContainText("Mar 2026");
  await button(page, "Day").click();
  await expect(panel(page, "Cohorts").getByRole("alert")).toHaveText(/Choose a shorter date range.$/);
});

test("dates that are widened to whole periods are named, on the page and in files", async ({ page, demo }) => {
  await page.goto(`${demo.url}/retention?from=2026-04-10&to=2026-05-10&unit=MONTH`);
  await expect(page.getByText("count whole months, so they cover Apr 1, 2026 – May 31, 2026")).toBeVisible();
  expect(await downloadName(panel(page, "Lifecycle"))).toBe("default-lifecycle-by-month-2026-04-01-to-2026-05-31.csv");
});

test("nearly everyone is not 100%, and cells and files have the exact counts", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await play(server, {
    "2026-03-02T12:00:00Z": users("u", 250),
    "2026-03-03T12:00:00Z": users("u", 249),
    "2026-03-04T12:00:00Z": users("u", 1),
    "2026-03-05T12:00:00Z": [],
  });
  await page.goto(`${server.url}/retention?unit=DAY&from=2026-03-02&to=2026-03-02`);

  const map = panel(page, "Cohorts");
  const cells = map.locator("tbody tr:not(.average) td:not(.number)");
  await expect(cells).toHaveText(["100%", "99.6%", "0.4%", "0%"]);
  await button(page, "Counts").click();
  await expect(cells).toHaveText(["250", "249", "1", "0"]);

  expect((await download(map)).filter(({ offset }) => offset === "1")).toEqual([
    { cohort: "2026-03-02", size: "250", offset: "1", users: "249", complete: "true", share: "0.996" },
    { cohort: "average", size: "250", offset: "1", users: "249", complete: "true", share: "0.996" },
  ]);
  expect(await downloadName(map)).toBe("default-cohorts-by-day-exact-2026-03-02-to-2026-03-02.csv");
});

test("the steepest drop is named, and the mode counts those who came back later", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await play(server, {
    "2026-03-02T12:00:00Z": users("u", 10),
    "2026-03-03T12:00:00Z": users("u", 8),
    "2026-03-04T12:00:00Z": users("u", 3),
    "2026-03-05T12:00:00Z": [...users("u", 2), "u-9"],
    "2026-03-06T12:00:00Z": [],
  });
  await page.goto(`${server.url}/retention?unit=DAY&from=2026-03-02&to=2026-03-02`);

  const habits = panel(page, "Where habits break");
  await expect(habits).toContainText("The steepest drop is on day 3, from 80.0% to 30.0%: 5 runs broke there.");
  expect((await download(habits)).slice(0, 5).map(({ share }) => share && percent(Number(share), 0))).toEqual([
    "100%",
    "80%",
    "30%",
    "20%",
    "",
  ]);

  const averages = panel(page, "Cohorts").locator(".average .heat");
  await expect(averages).toHaveText(["100%", "80%", "30%", "30%"]);
  await button(page, "Then or later").click();
  await page.reload();
  await expect(averages).toHaveText(["100%", "90%", "40%", "30%"]);
  await expect(panel(page, "Cohorts")).toContainText("or at any time since");
});

test("a campaign does not hide where habits break", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-06-01T12:00:00Z");
  for (let day = 1; day <= 20; day++) {
    const came = [...users("old", day <= 2 ? 10 : 2), ...users("new", day >= 17 ? 30 : 0)];
    await play(server, { [new Date(Date.UTC(2026, 5, day, 12)).toISOString()]: came });
  }
  await play(server, { "2026-06-21T12:00:00Z": [] });
  await page.goto(`${server.url}/retention`);
  await expect(panel(page, "Where habits break")).toContainText("on day 3, from 100.0% to 80.0%: 8 runs broke there.");
});

test("weekly figures never stand under monthly labels", async ({ page, demo }) => {
  await page.goto(`${demo.url}/retention`);
  const map = panel(page, "Cohorts");
  await expect(map).toContainText("Week 1");
  await expect(panel(page, "Lifecycle").getByRole("application")).toBeVisible();

  const release = await holdRequests(page);
  await button(page, "Month").click();
  await expect(map.getByRole("status", { name: "Loading" })).toBeVisible();
  await expect(map.getByRole("table")).toHaveCount(0);
  await expect(panel(page, "Lifecycle").getByRole("application")).toHaveCount(0);
  release();
  await expect(map).toContainText("Month 1");
});

test("a page that is left open shows new history within a minute", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await page.clock.install();
  await page.goto(`${server.url}/retention`);
  await expect(panel(page, "Cohorts")).toContainText("Nobody checked in");
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);

  await play(server, { "2026-03-02T12:00:00Z": ["a", "b"] });
  await page.clock.fastForward("01:00");
  await expect(column(panel(page, "Cohorts"), 2)).toHaveText(["", "2"]);
  await expect(page.getByText("Check-ins from Mar 2, 2026")).toBeVisible();
});
