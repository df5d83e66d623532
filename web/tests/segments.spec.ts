import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, download, expect, field, number, panel, play, test } from "./dashboard";
import type { Daymark } from "./daymark";

const thisWeek = { from: "2026-06-15", to: "2026-06-17" };
const lastWeek = { from: "2026-06-08", to: "2026-06-14" };
const lastSevenDays = { from: "2026-06-11", to: "2026-06-17" };

/** Checks the count on screen, and returns the ids that the API has for the segment. */
async function expectSegment(page: Page, demo: Daymark, where: object) {
  const { analytics } = await demo.graphql(
    "query ($where: SegmentInput!) { analytics { segment(where: $where) { count userIds(first: 10000) { nodes } } } }",
    { where },
  );
  await expect(panel(page, "Users in the segment").locator(".stat-value")).toHaveText(number(analytics.segment.count));
  return analytics.segment.userIds.nodes;
}

test("each ready start counts what it says, and the ids download", async ({ page, demo }) => {
  await page.goto(`${demo.url}/segments`);
  const ids = await expectSegment(page, demo, { everyDay: thisWeek });
  expect((await download(panel(page, "Users in the segment"))).map((row) => row.user_id)).toEqual(ids);

  await button(page, "Lapsed this week").click();
  await expectSegment(page, demo, { and: [{ anyDay: lastWeek }, { not: { anyDay: thisWeek } }] });
  await button(page, "New this week").click();
  await expectSegment(page, demo, { firstCheckIn: thisWeek });
  await button(page, "Back this week").click();
  await expectSegment(page, demo, {
    and: [{ anyDay: thisWeek }, { not: { or: [{ anyDay: lastWeek }, { firstCheckIn: thisWeek }] } }],
  });
});

test("a nested segment is built by hand, and a link shares it", async ({ page, demo }) => {
  await page.goto(`${demo.url}/segments`);
  await field(page, "Combine").selectOption("xor");
  await button(page, "Add a group").click();
  const inner = field(page, "Group").last();
  await field(inner, "Not").first().check();
  await button(inner, "Add a condition").click();
  await field(inner, "Behaviour").last().selectOption("firstCheckIn");
  await field(inner, "From").last().fill("2026-07-01");
  await expect(page.getByText("Give each condition two dates")).toBeVisible();
  await field(inner, "From").last().fill("2026-05-01");

  const group = { or: [{ anyDay: lastSevenDays }, { firstCheckIn: { from: "2026-05-01", to: "2026-06-17" } }] };
  await page.reload();
  await expectSegment(page, demo, { xor: [{ everyDay: thisWeek }, { not: group }] });
  await button(page, "Remove the group").click();
  await expectSegment(page, demo, { everyDay: thisWeek });

  await page.goto(page.url().slice(0, -10));
  await expect(page.getByRole("alert")).toContainText("cannot be read");
});

test("the streaks that end today are the API's", async ({ page, demo }) => {
  const { program } = await demo.graphql("{ program { dayEndsAt } }");
  const { analytics } = await demo.graphql(
    `{ analytics { expiringStreaks(at: "${program.dayEndsAt}", minLength: 3) { nodes } } }`,
  );
  const { nodes } = analytics.expiringStreaks;
  await page.goto(`${demo.url}/segments`);
  await field(page, "Streak length").selectOption("3");

  const ending = panel(page, "Streaks ending today");
  await expect(ending.locator(".stat-value")).toHaveText(number(nodes.length));
  expect((await download(ending)).map((row) => row.user_id)).toEqual(nodes);
});

test("plain ids download as they are, while the CSV guards them", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await play(server, { "2026-03-02T12:00:00Z": ["+8613800138000"] });
  await page.goto(`${server.url}/segments?start=new`);
  const matches = panel(page, "Users in the segment");
  expect(await download(matches)).toEqual([{ user_id: "'+8613800138000" }]);
  const [file] = await Promise.all([page.waitForEvent("download"), button(matches, "Plain ids, one a line").click()]);
  expect(await readFile(await file.path(), "utf8")).toBe("+8613800138000\n");
});
