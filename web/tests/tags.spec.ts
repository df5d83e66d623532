import { button, column, download, expect, field, figure, panel, play, setRules, test } from "./dashboard";
import type { Daymark } from "./daymark";
import { downloadName, readout, updateUsers, users } from "./figures";

/** Three users on iOS and two on Android begin on 2 March. Two and one of them come back the next day. */
async function twoPlatforms(server: Daymark) {
  await setRules(server, { tags: ["ios", "android", "web", "a,b&c", "tv"] });
  await play(server, {
    "2026-03-02T12:00:00Z": [...users("i", 3), ...users("a", 2)],
    "2026-03-03T12:00:00Z": [...users("i", 2), ...users("a", 1)],
    "2026-03-04T12:00:00Z": ["i-0"],
  });
  await updateUsers(server, users("i", 3), { addTags: ["ios"] });
  await updateUsers(server, users("a", 2), { addTags: ["android", "a,b&c"] });
}

test("a tag narrows Overview and Retention, and stays in the link", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await twoPlatforms(server);
  await page.goto(server.url);
  await expect(figure(page, "MAU")).toHaveText("5");
  await field(page, "Tag").selectOption("a,b&c");
  await page.reload();

  await expect(figure(page, "MAU")).toHaveText("2");
  await expect(figure(page, "Check-ins today")).toHaveText("0");
  await expect(figure(page, "Yesterday")).toHaveText("1");
  await expect(panel(page, "A year of check-ins")).toContainText("Busiest day in the range: Mar 2, 2026, with 2");
  await expect(panel(page, "Streak lengths")).toContainText("All users");

  await page.getByRole("link", { name: "Retention" }).click();
  await expect(column(panel(page, "Cohorts"), 2)).toHaveText(["", "2"]);
  await expect(column(panel(page, "Stickiness"), 2).nth(1)).toHaveText("1");
  expect((await download(panel(page, "Lifecycle"))).at(-1)).toMatchObject({ active: "2" });

  await server.graphql(`mutation { saveProgram(input: { id: "default", tags: ["ios"] }, force: true) { __typename } }`);
  await expect(page.getByRole("alert")).toHaveText(/the tag “a,b&c”, which the program does not have/);
  await expect(column(panel(page, "Cohorts"), 2)).toHaveText(["", "5"]);
});

test("Compare draws up to four tags side by side", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await twoPlatforms(server);
  await page.goto(`${server.url}/?from=2026-03-02&to=2026-03-04`);
  await button(page, "Compare").click();

  const trend = panel(page, "Active users");
  await expect(figure(page, "MAU")).toHaveText("ios 3android 2");
  await expect(await readout(trend, 1)).toHaveText("Tue, Mar 3, 2026ios 2android 1");
  expect((await download(trend)).map(({ tag, dau }) => `${tag} ${dau}`).join()).toBe(
    "ios 3,ios 2,ios 1,android 2,android 1,android 0",
  );
  expect(await downloadName(trend)).toBe("default-active-users-by-day-ios-android-2026-03-02-to-2026-03-04.csv");

  await button(page, "Add a tag").click();
  await button(page, "Add a tag").click();
  await expect(button(page, "Add a tag")).toBeDisabled();
  await button(page, "Remove android").click();
  await expect(figure(page, "MAU")).toHaveText("ios 3web 0a,b&c 2");

  await page.getByRole("link", { name: "Retention" }).click();
  await expect(panel(page, "Cohorts")).toHaveCount(3);
  await expect(panel(page, "Difference in retention")).toHaveCount(0);
});

test("two tags' difference has its interval, and says whether it could be chance", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await setRules(server, { tags: ["new", "old"] });
  await play(server, {
    "2026-03-02T12:00:00Z": [...users("n", 70), ...users("o", 80)],
    "2026-03-03T12:00:00Z": [...users("n", 56), ...users("o", 48)],
    "2026-03-04T12:00:00Z": [...users("n", 7), ...users("o", 10)],
    "2026-03-05T12:00:00Z": ["n-0"],
  });
  await updateUsers(server, users("n", 70), { addTags: ["new"] });
  await updateUsers(server, users("o", 80), { addTags: ["old"] });
  await page.goto(`${server.url}/retention?unit=DAY&tag=new&tag=old`);

  // Newcombe's paper works this very example, 56 of 70 against 48 of 80, to 0.0524 and 0.3339.
  const difference = panel(page, "Difference in retention");
  await expect(difference.getByRole("status")).toHaveText(
    "“new” is ahead of “old” by 20.0 percentage points. This is unlikely to be chance." +
      "With 95% confidence, “new” is between 5.2 and 33.4 points ahead.",
  );
  const rows = await download(difference);
  expect(rows.map((row) => row.could_be_chance)).toEqual(["false", "true"]);
  expect(Number(rows[0].low_95)).toBeCloseTo(0.0524, 4);
  expect(Number(rows[0].high_95)).toBeCloseTo(0.3339, 4);

  await field(page, "Compare at").selectOption("Day 2");
  await expect(difference.getByRole("status")).toContainText(
    "“old” is ahead of “new” by 2.5 percentage points. This could be chance.",
  );

  await updateUsers(server, ["n-0"], { addTags: ["old"] });
  await page.reload();
  await expect(difference).toContainText("1 user carries both tags");
});

test("a segment takes tags", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await twoPlatforms(server);
  await page.goto(`${server.url}/segments?start=new`);
  await button(page, "Add a condition").click();
  await field(page, "Behaviour").last().selectOption("Carries the tag");
  await field(page, "Tag").selectOption("android");
  await page.reload();

  const ids = panel(page, "Users in the segment").getByRole("link");
  await expect(ids).toHaveText([/^a-/, /^a-/]);
  await field(page, "Not").last().check();
  await expect(ids).toHaveText([/^i-/, /^i-/, /^i-/]);
});

test("today's count under a tag is live", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await twoPlatforms(server);
  await page.goto(`${server.url}/?tag=android`);
  await expect(figure(page, "Check-ins today")).toHaveText("0");
  await play(server, { "2026-03-04T12:00:00Z": ["a-1"] });
  await expect(figure(page, "Check-ins today")).toHaveText("1");
});
