import {
  test as base,
  button,
  column,
  cutAtNextChange,
  expect,
  expectAccessible,
  field,
  figure,
  holdRequests,
  loseChange,
  panel,
  play,
  setRules,
  slowDoubleClick,
} from "./dashboard";
import type { Daymark } from "./daymark";

/** Opens the page of a user who checked in on 30 December and today, 3 January. */
const test = base.extend<{ server: Daymark }>({
  server: [
    async ({ page, daymark }, use) => {
      const server = await daymark("serve", "--test-clock", "2025-12-30T12:00:00Z");
      await setRules(server, { cycle: [{ points: 10 }], tags: ["vip", "staff"] });
      await play(server, { "2025-12-30T12:00:00Z": ["ada"], "2026-01-03T12:00:00Z": ["ada"] });
      await page.goto(`${server.url}/user?id=ada`);
      await use(server);
    },
    { auto: true },
  ],
});

const read = async (server: Daymark, fields: string) =>
  (await server.graphql(`{ user(userId: "ada") { ${fields} } }`)).user;

test("support clicks a day to make it up, excuse it or undo it, across New Year", async ({ page, server }) => {
  const dialog = page.getByRole("dialog");
  await button(page, "Jan 2, 2026 · Missed").click();
  await expect(dialog).toContainText("The streak will be 2 days. The balance will not change.");
  await expectAccessible(page);
  await slowDoubleClick(button(dialog, "Make up for free"), () => dialog.getByRole("status").waitFor());
  await expect(dialog.getByRole("status")).toHaveText("Jan 2, 2026 is made up. The streak is 2 days.");
  await button(dialog, "Close").click();
  expect(await read(server, "totalDays")).toEqual({ totalDays: 3 });

  await button(page, "Earlier year").click();
  await button(page, "Dec 31, 2025 · Missed").click();
  await field(dialog, "From this day through").fill("2026-01-01");
  await button(dialog, "Excuse").dblclick();
  await expect(dialog).toContainText("Excuse 2 days, Dec 31, 2025 – Jan 1, 2026?");
  await button(dialog, "Excuse 2 days").click();
  await expect(dialog).toContainText("Excused: Dec 31, 2025 – Jan 1, 2026. The streak is 3 days.");
  await page.keyboard.press("Escape");
  await expect(button(page, "Dec 31, 2025 · Excused")).toBeFocused();

  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await expect(dialog).toContainText("The balance will change by -10 points.");
  await button(dialog, "Undo this day").click();
  await expect(dialog).toContainText(
    "Dec 30, 2025 is undone. The streak is 2 days. The balance changed by -10 points.",
  );
  await expect(figure(page, "Points")).toHaveText("10");
});

test("support excuses days to come, and withdraws the excuse", async ({ page, server }) => {
  await button(page, "Jan 10, 2026 · Still to come").click();
  await field(page, "From this day through").fill("2026-01-12");
  await button(page, "Excuse").click();
  await button(page, "Excuse 3 days").click();
  await button(page, "Close").click();
  await button(page, "Jan 12, 2026 · Excused ahead").click();
  await button(page, "Withdraw the excuse").click();
  await expect(page.getByRole("dialog")).toContainText("The excuse is withdrawn: Jan 12, 2026.");
  expect(await read(server, "excused { from to }")).toEqual({ excused: [{ from: "2026-01-10", to: "2026-01-11" }] });
});

test("each answered adjustment counts, and a refused one says why", async ({ page }) => {
  for (const [points, outcome, balance] of [
    ["70", "The balance is adjusted by 70 points.", "90"],
    ["70", "The balance is adjusted by 70 points.", "160"],
    ["-500", "does not have that many points", "160"],
  ]) {
    await field(page, "Points ±").fill(points);
    await button(page, "Adjust balance").dblclick();
    await expect(page.getByText(outcome)).toBeVisible();
    await expect(figure(page, "Points")).toHaveText(balance);
  }
});

test("the amounts take no typing while an adjustment is under way, since it ends by clearing them", async ({
  page,
}) => {
  await field(page, "Points ±").fill("70");
  const release = await holdRequests(page);
  await button(page, "Adjust balance").click();
  await expect(field(page, "Points ±")).not.toBeEditable();
  release();
  await expect(field(page, "Points ±")).toHaveValue("");
  await expect(figure(page, "Points")).toHaveText("90");
});

test.describe("when a reply is lost", () => {
  test.use({ expectedError: /ERR_FAILED/ });

  test("an adjustment is reported, and a second of the same amount is paid too", async ({ page, server }) => {
    for (const balance of ["120", "220"]) {
      await field(page, "Points ±").fill("100");
      await loseChange(button(page, "Adjust balance"), "before the reply");
      await expect(page.getByText("The balance is adjusted by 100 points")).toBeVisible();
      await expect(figure(page, "Points")).toHaveText(balance);
    }
    expect(await read(server, "points")).toEqual({ points: 220 });
  });

  test("whoever opens the user days later is told that the adjustment was made", async ({ page, context, server }) => {
    await field(page, "Points ±").fill("100");
    await cutAtNextChange(page, "before the reply");
    await button(page, "Adjust balance").click();
    await expect(page.getByText("This page will say what happened")).toBeVisible();
    await page.goto("about:blank");
    await play(server, { "2026-01-06T12:00:00Z": [] });

    const later = await context.newPage();
    await later.goto(`${server.url}/user?id=ada`);
    await expect(later.getByText("got no answer, but it was made: 100 points, on Jan 3, 2026")).toBeVisible();
  });

  test("hiding, a make-up and an erasure each say what happened", async ({ page }) => {
    await loseChange(button(page, "Hide from leaderboards"), "before the request");
    await expect(page.getByText("Daymark does not hold this change")).toBeVisible();
    await loseChange(button(page, "Hide from leaderboards"), "before the reply");
    await expect(page.getByText("“ada” is hidden from leaderboards")).toBeVisible();

    await button(page, "Jan 2, 2026 · Missed").click();
    await loseChange(button(page, "Make up for free"), "before the reply");
    await expect(page.getByRole("dialog")).toContainText("Jan 2, 2026 is made up. The streak is 2 days.");
    await button(page, "Close").click();

    await button(page, "Erase user…").click();
    await field(page, "Type “ada” to confirm").fill("ada");
    await loseChange(button(page, "Erase user"), "before the reply");
    await expect(page.getByText("“ada” is erased from this program.")).toBeVisible();
  });
});

test("a double click hides and locks a user, once", async ({ page, server }) => {
  const done = page.getByText("“ada” is hidden from leaderboards, and cannot change that");
  await slowDoubleClick(button(page, "Hide from leaderboards"), () => done.waitFor());
  await expect(column(panel(page, "Ranks"), 3).first()).toHaveText("Not ranked");
  await expect(done).toBeVisible();
  expect(await read(server, "hidden locked")).toEqual({ hidden: true, locked: true });

  await button(page, "Show on leaderboards").click();
  await expect(column(panel(page, "Ranks"), 3).first()).toHaveText("1 / 1");
  expect(await read(server, "hidden locked")).toEqual({ hidden: false, locked: true });
  await expect(page.getByText("Their name and visibility are still locked.")).toBeVisible();

  await button(page, "Unlock name and visibility").click();
  await expect(button(page, "Lock name and visibility")).toBeVisible();
});

test("support sets tags and a group, beside what the app sets meanwhile", async ({ page, server }) => {
  await field(page, "vip").check();
  await field(page, "Group").fill("North ");
  await server.graphql(`mutation { updateUser(input: { userId: "ada", addTags: ["staff"] }) { user { id } } }`);
  await button(page, "Save tags and group").click();
  await expect(panel(page, "Summary")).toContainText("GroupNorth");
  expect(await read(server, "tags group")).toEqual({ tags: expect.arrayContaining(["vip", "staff"]), group: "North" });
});

test("erasing asks for the id, and says that it is done", async ({ page, server }) => {
  await button(page, "Erase user…").click();
  await expect(button(page, "Erase user")).toBeDisabled();
  await expectAccessible(page);
  await field(page, "Type “ada” to confirm").fill("ada");
  await button(page, "Erase user").click();
  await expect(page.getByText("“ada” is erased from this program.")).toBeVisible();
  expect(await server.graphql("{ dailyCount }")).toEqual({ dailyCount: 0 });
});

test("a day whose payment is no longer known is undone with its reward kept", async ({ page, server }) => {
  await play(server, { "2026-03-01T12:00:00Z": ["ada"] });
  await button(page, "Jan 3, 2026 · Checked in").click();
  await expect(page.getByRole("dialog")).toContainText("no longer knows what this day paid");
  await expect(button(page, "Undo this day")).toHaveCount(0);
  await button(page, "Undo and keep the reward").click();
  await expect(page.getByRole("dialog")).toContainText("Jan 3, 2026 is undone.");
  expect(await read(server, "points totalDays")).toEqual({ points: 30, totalDays: 2 });
});

test("a suspension is listed with who made it, and is lifted", async ({ page, server }) => {
  await button(page, "Suspend").click();
  await expect(panel(page, "Summary")).toContainText("Suspended");
  await expect(column(panel(page, "Staff actions"), 3)).toHaveText(["Changed the profileSuspended: Yes"]);
  await button(page, "Lift the suspension").click();
  await expect(page.getByText("“ada” is no longer suspended.")).toBeVisible();
  expect(await read(server, "suspended")).toEqual({ suspended: false });
});
