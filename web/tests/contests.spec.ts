import { button, column, download, expect, field, panel, play, setRules, test } from "./dashboard";
import type { Daymark } from "./daymark";
import { setClock, updateUsers, users } from "./figures";
import { expectEveryLook } from "./looks";

const league = (prize: number, promote = 2) => ({
  key: "league",
  name: "Weekly league",
  among: "LEAGUE",
  league: { tiers: ["Bronze", "Silver", "Gold"], size: 4, promote, demote: 1 },
  prizes: [
    { toRank: 1, tier: "Silver", reward: { points: 500 } },
    { toRank: 1, reward: { points: prize } },
  ],
});

async function placing(server: Daymark, userId: string) {
  const query = `query ($userId: ID) { user(userId: $userId) { lastPlacing(contest: "league") { nextTier reward { points } } } }`;
  return (await server.graphql(query, { userId })).user.lastPlacing;
}

test("a league shows its zones, prizes, time left and tiers, and a past table what was paid", async ({
  page,
  daymark,
}) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await setRules(server, { contests: [league(100)] });
  const all = users("u", 8);
  await play(server, { "2026-03-02T12:00:00Z": all, "2026-03-03T12:00:00Z": ["u-1", "u-5"] });
  await play(server, { "2026-03-04T12:00:00Z": ["u-1"], "2026-03-09T09:00:00Z": [] });
  for (const userId of all) await expect.poll(() => placing(server, userId)).not.toBeNull();
  await play(server, { "2026-03-09T09:30:00Z": all, "2026-03-10T09:30:00Z": ["u-1"] });

  await page.goto(server.url);
  await page.getByRole("link", { name: "Contests" }).click();
  const tiers = panel(page, "Users by tier");
  await expect(tiers.locator("tbody tr")).toHaveText(["Gold0", "Silver4", "Bronze4"]);
  await expect(panel(page, "Bronze, cohort 1").locator("[data-zone]")).toHaveText(["Up to Silver", "Up to Silver"]);
  await tiers.getByRole("link", { name: "Silver" }).press("Enter");
  const silver = panel(page, "Silver, cohort 1");
  await expect(silver).toContainText("5 d 14 h left");
  await expect(column(silver, 2)).toHaveText(["u-1Up to Gold500 points", /Up to Gold$/, /^u-\d$/, /Down to Bronze$/]);

  await button(page, "Previous period").click();
  const past = panel(page, "Bronze, cohort 1");
  await expect(past).toContainText("Final");
  await expect(button(page, "Previous period")).toBeDisabled();
  const rows = await download(past);
  expect(rows).toHaveLength(4);
  for (const { user_id = "", next_tier, prize } of rows) {
    const { nextTier, reward } = await placing(server, user_id);
    expect({ next_tier, prize }).toEqual({ next_tier: nextTier, prize: reward ? `${reward.points} points` : "" });
  }

  await setRules(server, { contests: [league(999, 1)] });
  await page.reload();
  await expect(panel(page, "Today’s rules")).toContainText("999 points");
  await expect(column(past, 2)).toHaveText([/Up to Silver100 points$/, /Up to Silver$/, /^u-\d$/, /^u-\d$/]);

  await button(page, "Next period").click();
  await field(page, "User id").fill("u-1 ");
  await button(page, "Find a user").click();
  await expect(silver.locator("tr[aria-current=true]")).toContainText("u-1");
  await expectEveryLook(page);
});

test("contests among everyone and among groups are paged, searched and read by date", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-03-02T12:00:00Z");
  await page.goto(`${server.url}/contests`);
  await expect(page.getByText("This program has no contest.")).toBeVisible();

  await setRules(server, {
    contests: [
      { key: "daily", every: "DAY", prizes: [{ toRank: 3, reward: { items: [{ name: "mug" }] } }] },
      { key: "clubs", among: "GROUP" },
    ],
  });
  await updateUsers(server, ["u-0", "u-1"], { group: "North" });
  await updateUsers(server, ["u-2"], { group: "South & 50%" });
  await play(server, { "2026-03-02T12:00:00Z": users("u", 27), "2026-03-02T23:15:00Z": ["last"] });
  await page.goto(`${server.url}/contests?find=last`);
  const everyone = panel(page, "Everyone");
  await expect(everyone).toContainText("45 min left");
  await expect(everyone.getByText("mug × 1")).toHaveCount(3);
  await expect(everyone.locator("tr[aria-current=true]")).toHaveText("28last1 day");
  await button(everyone, "Show more").click();
  await expect(column(everyone, 1)).toHaveCount(28);

  await setClock(server, "2026-03-03T12:00:00Z");
  await expect(page.getByText("“last” has no place in this period.")).toBeVisible();
  await field(page, "A date in the period").fill("2026-03-02");
  await button(page, "Go to date").click();
  await expect(everyone).toContainText("Final");
  await page.goto(`${server.url}/contests?date=2020-01-01`);
  await expect(page.getByText("its results are not kept")).toBeVisible();

  await field(page, "Contest").selectOption("clubs");
  await expect(column(panel(page, "North"), 1)).toHaveCount(2);
  await page.getByRole("link", { name: "South & 50%" }).click();
  await expect(column(panel(page, "South & 50%"), 2)).toHaveText(["u-2"]);
});
