import type { Locator } from "@playwright/test";
import { button, expect, expectAccessible, field, panel, play, setRules, test, unfold } from "./dashboard";

const noon = "2026-06-01T12:00:00Z";

const addPart = (reward: Locator, label: string) => field(reward, "Add to the reward").selectOption({ label });

test("a program made in the form pays the month that its preview promised", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-06-01T04:00:00Z");
  await page.goto(`${server.url}/program`);
  await page.getByRole("link", { name: "New program" }).click();
  await page.getByRole("link", { name: "Blank" }).click();
  await field(page, "Name").fill("Morning run");
  await field(page, "Id").fill("default");
  await expect(field(page, "Id")).toHaveAccessibleDescription("Another program has this id.");
  await field(page, "Id").fill("run");
  await expect(page.locator("datalist option[value='Asia/Kolkata']")).toBeAttached();
  await field(page, "Time zone").fill("Asia/Shanghai");
  await field(await unfold(page, "Make-ups and freezes"), "Most freezes held").fill("2");

  for (const [index, points] of ["5", "10", "20", "1250"].entries()) {
    await button(page, "Add a day").click();
    await field(field(page, `Day ${index + 1}`), "Points").fill(points);
  }
  await button(await unfold(page, "Milestones"), "Add a milestone").click();
  const weekly = field(page, "Milestone 1");
  await field(weekly, "At every multiple too").check();
  await addPart(weekly, "Freezes");
  await field(weekly, "Freezes").fill("1");
  await addPart(weekly, "Item");
  await field(weekly, "Item").fill("Coupon");
  await button(await unfold(page, "Gifts"), "Add a gift").click();
  await field(page, "Key").fill("tea ");

  const preview = panel(page, "Preview");
  await expect(preview).toContainText("9,210 points2 freezesCoupon × 4");
  expect((await preview.locator(".strip b").allTextContents()).slice(3, 7)).toEqual(["+1,250", "+5", "+10", "+70"]);
  await button(page, "Create program").click();
  await expect(field(page, "Switch program")).toHaveValue("run");

  const june = Array.from({ length: 30 }, (_, day) => [new Date(Date.UTC(2026, 5, day + 1, 4)).toISOString(), ["ada"]]);
  await play(server, Object.fromEntries(june), "run");
  const { user, program } = await server.graphql(`{
    user(program: "run", userId: "ada") { points freezes }
    program(id: "run") { timeZone gifts { key } }
  }`);
  expect(user).toEqual({ points: 9210, freezes: 2 });
  expect(program).toEqual({ timeZone: "Asia/Shanghai", gifts: [{ key: "tea" }] });
  await expect(await unfold(page, "Widget")).toContainText(`<daymark-check-in program="run"`);

  await button(page, "Delete program…").click();
  await field(page, "Type “run” to confirm").fill("run");
  await button(page, "Delete program").click();
  await expect(field(page, "Switch program").getByRole("option")).toHaveCount(1);
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
});

test("every template makes a program as it is", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  const templates = {
    "Daily reward": { makeUp: { perMonth: 2 } },
    "Monthly calendar": { cycleBy: "MONTH_DAYS" },
    "Learning goal": { dailyGoal: 20 },
    "Three times a week": { restDaysPerWeek: 4 },
    "Limited event": { opensOn: "2026-06-01", closesOn: "2026-06-14" },
    "Weekly league": { contests: [{ among: "LEAGUE" }] },
    "Points shop": { gifts: [{ price: 200 }, { price: 1000 }] },
    "Prize wheel": { gifts: [{ needsCheckIn: true }] },
  };
  for (const [index, [name, rules]] of Object.entries(templates).entries()) {
    await page.goto(`${server.url}/program/new`);
    await page.getByRole("link", { name }).click();
    await expect(page.locator(".strip li")).toHaveCount(30);
    await field(page, "Name").fill(name);
    await field(page, "Id").fill(`p${index}`);
    await button(page, "Create program").click();
    await expect(field(page, "Switch program")).toHaveValue(`p${index}`);
    const { program } = await server.graphql(
      `{ program(id: "p${index}") {
        makeUp { perMonth } cycleBy dailyGoal restDaysPerWeek opensOn closesOn contests { among } gifts { price needsCheckIn }
      } }`,
    );
    expect(program).toMatchObject(rules);
  }
});

test("a limited event starts on the date of its own zone", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await setRules(server, { timeZone: "Pacific/Kiritimati" });
  await page.goto(`${server.url}/program/new?template=event`);
  const days = await unfold(page, "Goal, rest days and dates");
  await expect(field(days, "Opens on")).toHaveValue("2026-06-01");
  await field(page, "Time zone").fill("Pacific/Auckland");
  await expect(field(days, "Opens on")).toHaveValue("2026-06-02");
  await expect(field(days, "Closes on")).toHaveValue("2026-06-15");
});

test("every newer setting reaches the server, and the change is listed with its note", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await page.goto(`${server.url}/program`);
  await field(page, "Week starts on").selectOption("SUNDAY");
  await button(await unfold(page, "Tags"), "Add a tag").click();
  await field(page, "Tag").fill("vip");

  await button(page, "Add a day").click();
  await addPart(field(page, "Day 1"), "Random, up to");
  await field(page, "Random, up to").fill("15");
  await addPart(field(page, "Day 1"), "Make-up cards");
  await field(panel(page, "Reward cycle"), "Make-up cards").fill("1");
  await field(page, "Moves on with").selectOption("WEEK_DAYS");
  await field(page, "Stay on the last day instead of starting over").check();

  const bonus = await unfold(page, "Bonuses");
  await button(bonus, "Add a bonus").click();
  const texts = { Key: "payday", From: "2026-06-01", To: "2026-06-30", "Days of the month": "1, 15" };
  for (const [label, text] of Object.entries(texts)) await field(bonus, label).fill(text);
  await field(bonus, "Monday").check();
  await field(bonus, "Only for").selectOption("vip");

  const days = await unfold(page, "Goal, rest days and dates");
  const numbers = { "Daily goal": "20", "Late check-ins": "2", Reminder: "3", "Closes on": "2026-12-31" };
  for (const [label, text] of Object.entries(numbers)) await field(days, label).fill(text);
  await field(days, "Saturday").check();

  const makeUps = await unfold(page, "Make-ups and freezes");
  await field(makeUps, "Make-up window").fill("7");
  for (const box of await makeUps.getByRole("checkbox").all()) await box.check();
  await unfold(page, "Leaderboards");
  await field(page.getByRole("group", { name: "Boards within each group", exact: true }), "Total days").check();
  await field(await unfold(page, "Permissions and storage"), "Events kept per user").fill("50");
  await field(page, "Check in late").check();

  await expect(page.locator(".strip b").first()).toHaveText("10–15");
  await field(page, "With the tag").selectOption("vip");
  await expect(page.locator(".strip b").first()).toHaveText("20–30");
  await expectAccessible(page);
  await field(page, "Note (optional)").fill("Summer rules");
  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  const { program } = await server.graphql(`{ program {
    weekStart tags cycle { points pointsUpTo makeUpCards } cycleBy cycleHolds
    bonuses { key from to weekdays daysOfMonth tag percent }
    dailyGoal lateDays remindHours closesOn restDays makeUp { beforeStart paysCycle } groupLeaderboards historyLength userMay
  } }`);
  expect(program).toEqual({
    weekStart: "SUNDAY",
    tags: ["vip"],
    cycle: [{ points: 10, pointsUpTo: 15, makeUpCards: 1 }],
    cycleBy: "WEEK_DAYS",
    cycleHolds: true,
    bonuses: [
      {
        key: "payday",
        from: "2026-06-01",
        to: "2026-06-30",
        weekdays: ["MONDAY"],
        daysOfMonth: [1, 15],
        tag: "vip",
        percent: 100,
      },
    ],
    dailyGoal: 20,
    lateDays: 2,
    remindHours: 3,
    closesOn: "2026-12-31",
    restDays: ["SATURDAY"],
    makeUp: { beforeStart: true, paysCycle: true },
    groupLeaderboards: ["TOTAL_DAYS"],
    historyLength: 50,
    userMay: expect.arrayContaining(["CHECK_IN", "CHECK_IN_LATE"]),
  });
  await expect((await unfold(page, "Changes")).locator("dd").first()).toHaveText(/Week starts on.*Summer rules/);
});

test("a mistake is marked at its field, in the form's words, even in a folded section", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await setRules(server, { maxFreezes: 1, gifts: [{ key: "tea", every: "DAY", reward: { freezes: 1 } }] });
  await page.goto(`${server.url}/program`);
  await field(await unfold(page, "Make-ups and freezes"), "Most freezes held").fill("0");
  await button(page, "Save changes").click();
  const freezes = field(field(page, "Gift 1"), "Freezes");
  await expect(freezes).toBeFocused();
  await expect(freezes).toHaveAccessibleDescription("Freezes are off. Set “Most freezes held” above 0 first.");
  await button(page, "Discard").click();

  await field(page, "Name").fill("   ");
  await expect(field(page, "Name")).toHaveAccessibleDescription("Fill this in.");
  await field(page, "Name").fill("Gym");
  await field(page, "Time zone").fill("Mars/Olympus");
  await button(page, "Save changes").click();
  await expect(field(page, "Time zone")).toHaveAccessibleDescription(/Choose a zone from the list/);
  await expect(field(page, "Time zone")).toBeFocused();

  await field(page, "Make-up window").fill("7");
  await expect(page.getByText("Nobody can make up a day, because there are 0 make-ups a month")).toBeVisible();
});

test("a user who has only points fixes the settings that users depend on", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await server.graphql(
    `mutation { adjustBalance(input: { userId: "ada", points: 5, idempotencyKey: "a" }) { status } }`,
  );
  await page.goto(`${server.url}/program`);
  await expect(field(page, "Week starts on")).toBeDisabled();
  await expect(field(page, "Time zone")).toBeDisabled();
  await expect(field(page, "Time zone")).toHaveAccessibleDescription(/already dated in this zone/);
});

test("an outage is excused for everyone after a confirmation", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", noon);
  await play(server, { [noon]: ["ada"], "2026-06-03T12:00:00Z": ["ada"] });
  const streak = async () => (await server.graphql(`{ streak(userId: "ada") { current } }`)).streak.current;
  // The walk over one user ends at once, so the page is told of a longer one.
  let catchUp: object | null = { done: 40, total: 100 };
  await page.goto(`${server.url}/program`);
  await button(page, "We had an outage…").click();
  const dialog = page.getByRole("dialog");
  await field(dialog, "To").fill("2026-06-04");
  await button(dialog, "Continue").dblclick();
  await expect(dialog).toContainText("Excuse 3 days, Jun 2, 2026 – Jun 4, 2026, for every user");
  expect(await streak()).toBe(1);

  await page.route("**/graphql", async (route) => {
    if (!route.request().postDataJSON().query.startsWith("query Session")) return route.continue();
    const json = await (await route.fetch()).json();
    json.data.programs[0].catchUp = catchUp;
    await route.fulfill({ json });
  });
  await button(dialog, "Excuse for everyone").click();
  await expect(dialog).toContainText("Bringing users up to the new rules: 40 of 100.");
  expect(await streak()).toBe(2);
  catchUp = null;
  await expect(dialog).toContainText("Every user is up to date.");
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await button(dialog, "Close").click();

  const excused = await unfold(page, "Excused dates");
  await button(excused, "Withdraw the excuse").click();
  await expect(excused.getByRole("listitem")).toHaveText("Jun 2, 2026");
});
