import { button, expect, expectAccessible, field, panel, play, setRules, test, unfold } from "./dashboard";
import { setClock } from "./figures";

const noon = "2026-06-01T12:00:00Z";

test("a gift gets a price, a stock and odds, and says what is left", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await page.goto(`${server.url}/program`);
  await button(await unfold(page, "Gifts"), "Add a gift").click();
  const gift = field(page, "Gift 1");
  await field(gift, "Key").fill("wheel");
  await field(gift, "Interval").selectOption("Any time");
  await field(gift, "Price").fill("10");
  await field(gift, "Stock").fill("3");
  await field(gift, "Points").fill("0");
  await expect(field(gift, "Points")).toHaveAccessibleDescription("Give the gift, or one of its prizes, a reward.");
  for (const [index, [key, weight, points]] of [
    ["blank", "3", "0"],
    ["win", "1", "40"],
  ].entries()) {
    await button(gift, "Add a prize to draw").click();
    const prize = field(gift, `Prize ${index + 1}`);
    await field(prize, "Key").fill(key);
    await field(prize, "Weight").fill(weight);
    await field(prize, "Points").fill(points);
  }
  await expect(field(field(gift, "Prize 2"), "Weight")).toHaveAccessibleDescription("Odds: 25.0%");
  await expect(field(gift, "Price")).toHaveAccessibleDescription(/must cost more points than it pays/);
  await field(gift, "Price").fill("11");
  await expectAccessible(page);
  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  const { program } = await server.graphql(
    "{ program { gifts { name every price stock prizes { key weight reward { points } } } } }",
  );
  const prizes = [
    { key: "blank", weight: 3, reward: null },
    { key: "win", weight: 1, reward: { points: 40 } },
  ];
  expect(program.gifts).toEqual([{ name: "wheel", every: "ANY_TIME", price: 11, stock: 3, prizes }]);

  await server.graphql(`mutation {
    adjustBalance(input: { userId: "ada", points: 11, reference: "a" }) { status }
    claim(input: { userId: "ada", gift: "wheel", idempotencyKey: "a" }) { status }
  }`);
  await page.reload();
  await unfold(page, "Gifts");
  await field(gift, "Stock").first().fill("10");
  await expect(field(gift, "Stock").first()).toHaveAccessibleDescription("1 taken, so 9 left.");
});

test("a league made in the form places its users, and asks before it is deleted", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await setRules(server, { historyLength: 10 });
  await page.goto(`${server.url}/program`);
  await button(await unfold(page, "Contests"), "Add a contest").click();
  const contest = field(page, "Contest 1");
  await field(contest, "Key").fill("weekly");
  await field(contest, "Among").selectOption("LEAGUE");
  await button(contest, "Add a prize").click();
  await field(contest, "Only in").selectOption("Bronze");
  await field(field(contest, "Tier 1"), "Tier").fill("Wood");
  await field(contest, "Users in a cohort").fill("10");
  await expect(field(contest, "Places that go down")).toHaveAccessibleDescription(/More places go up and down/);
  await field(contest, "Places that go up").fill("1");
  await expectAccessible(page);
  await button(page, "Save changes").click();
  await expect(field(contest, "Among")).toBeDisabled();
  await expect(button(contest, "Remove Tier 3")).toHaveCount(0);

  await play(server, { [noon]: ["ada", "bo"], "2026-06-02T12:00:00Z": ["ada"] });
  await page.goto(`${server.url}/user?id=ada`);
  await expect(panel(page, "weekly")).toContainText("TierWoodThis periodPlace 1 of 2, with a score of 2");
  await setClock(server, "2026-06-08T12:00:00Z");
  await expect(panel(page, "History")).toContainText("Placed in a contest · weekly · Place 1");
  await button(page, "Look up").click();
  await expect(panel(page, "weekly")).toContainText("from Wood to SilverPrize100 points");

  await page.getByRole("link", { name: "Program" }).click();
  await button(await unfold(page, "Contests"), "Remove Contest 1").click();
  await button(page, "Save changes").click();
  await expect(page.getByRole("dialog")).toContainText("The contest “weekly” is deleted, with its tables, results");
  await button(page, "Save and remove").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await server.graphql("{ program { contests { key } } }")).toEqual({ program: { contests: [] } });
});

test("expiry, categories and what tokens may do reach the server and the User page", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await play(server, { [noon]: ["ada"] });
  await page.goto(`${server.url}/program`);
  await field(await unfold(page, "Expiry and categories"), "Months until points expire").fill("1");
  await button(page, "Add a category").click();
  await field(page, "Category").fill("Refunds");
  await field(await unfold(page, "Permissions and storage"), "See other users’ ids").check();
  await page.getByLabel("Members only").check();
  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect((await server.graphql("{ program { membersOnly userMay } }")).program).toEqual({
    membersOnly: true,
    userMay: expect.arrayContaining(["CHECK_IN", "SEE_OTHERS"]),
  });

  await page.goto(`${server.url}/user?id=ada`);
  for (const outcome of [
    "The balance is adjusted by 70 points.",
    "Nothing changed: this reference was used on Jun 1",
  ]) {
    await field(page, "Points ±").fill("70");
    await field(page, "Category").selectOption("Refunds");
    await field(page, "Reference (optional)").fill("T-1");
    await button(page, "Adjust balance").click();
    await expect(page.getByText(outcome)).toBeVisible();
  }
  await expect(panel(page, "Summary")).toContainText("70 points until Jul 31, 2026");
  expect((await server.graphql(`{ user(userId: "ada") { adjustment(reference: "T-1") { category } } }`)).user).toEqual({
    adjustment: { category: "Refunds" },
  });
});
