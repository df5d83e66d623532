import { asText, button, column, download, expect, number, panel, percent, test } from "./dashboard";

const range = `from: "2026-03-20", to: "2026-06-17"`;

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
        cells.filter(({ complete }) => complete === finished).map(({ users }) => percent(users / size, 0)),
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

test("a range past the API's limit shows its reason", async ({ page, demo }) => {
  await page.goto(`${demo.url}/retention?from=1990-01-01&to=2026-06-17`);
  await expect(panel(page, "Cohorts").getByRole("alert")).toContainText(/3,?660/);
});
