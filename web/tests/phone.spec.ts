import type { Page } from "@playwright/test";
import { expect, figure, panel, play, setRules, test } from "./dashboard";
import { updateUsers } from "./figures";

test.use({ viewport: { width: 375, height: 700 } });

const long = (letter: string, length = 64) => letter.repeat(length);

/** The parts of the page whose content is wider than they are. The heat map and the cohorts are meant to scroll. */
const overflowing = (page: Page) =>
  page
    .locator("html, .card, .stat, .notice, .by-tag bdi, .scroller:not(.year, .cohorts)")
    .evaluateAll((parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className),
    );

test("long names, notes, tags and balances fit a phone", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  const [ada, bo, tags] = [long("a", 128), "bo", [long("x"), "spring-campaign-b"]];
  await setRules(server, { name: long("N", 100), tags, historyLength: 10 }, long("n", 200));
  await play(server, { "2026-03-02T12:00:00Z": [ada, bo], "2026-03-03T12:00:00Z": [ada], "2026-03-04T12:00:00Z": [] });
  await updateUsers(server, [ada], { addTags: [tags[0]], displayName: long("W"), group: long("g") });
  await updateUsers(server, [bo], { addTags: [tags[1]] });
  await server.graphql("mutation ($input: AdjustBalanceInput!) { adjustBalance(input: $input) { status } }", {
    input: { userId: ada, points: 1_000_000_000, note: long("m", 200), idempotencyKey: "a" },
  });

  const compared = `tag=${tags[0]}&tag=${tags[1]}`;
  for (const [path, content] of [
    [`/user?id=${ada}`, panel(page, "History").locator("q")],
    [`/?${compared}`, figure(page, "MAU")],
    [`/retention?unit=DAY&${compared}`, page.locator(".differences")],
    [`/leaderboards?by=TOTAL_DAYS&find=${ada}`, page.locator("tr[aria-current=true]")],
    ["/rewards", figure(page, "Adjusted")],
    ["/program", page.getByText("Widget", { exact: true })],
  ] as const) {
    await page.goto(server.url + path);
    await expect(content).toBeVisible();
    await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
    expect.soft(await overflowing(page), path).toEqual([]);
  }
});
