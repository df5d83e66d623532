import { button, expect, field, holdRequests, panel, play, test } from "./dashboard";

test("a program made in the form pays the perfect month that its preview promised", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-06-01T04:00:00Z");
  await page.goto(`${server.url}/program`);
  await page.getByRole("link", { name: "New program" }).click();
  await expect(button(page, "Create program")).toBeVisible();
  await field(page, "Name").fill("Morning run");
  await field(page, "Id").fill("default");
  await expect(page.getByText("Another program has this id")).toBeVisible();
  await expect(button(page, "Create program")).toBeDisabled();
  await field(page, "Id").fill("run");
  await field(page, "Time zone").fill("Asia/Shanghai");
  await field(page, "Most freezes held").fill("2");

  for (const [index, points] of ["5", "10", "20", "40"].entries()) {
    await button(page, "Add a day").click();
    await field(field(page, `Day ${index + 1}`), "Points").fill(points);
  }
  await button(page, "Add a milestone").click();
  const weekly = field(page, "Milestone 1");
  await field(weekly, "At every multiple too").check();
  await field(weekly, "Freezes").fill("1");
  await button(weekly, "Add an item").click();
  await field(weekly, "Item").fill("Coupon");
  await button(page, "Add a gift").click();
  await field(page, "Key").fill("tea");
  await field(page, "Earliest").uncheck();

  await expect(panel(page, "Reward strip").locator("b")).toHaveText(["+5", "+10", "+20", "+40"]);
  await expect(panel(page, "A perfect month pays")).toContainText("740 points2 freezesCoupon × 4");
  await button(page, "Create program").click();
  await expect(field(page, "Switch program")).toHaveValue("run");

  const june = Array.from({ length: 30 }, (_, day) => [new Date(Date.UTC(2026, 5, day + 1, 4)).toISOString(), ["ada"]]);
  await play(server, Object.fromEntries(june), "run");
  const { user, program } = await server.graphql(`{
    user(program: "run", userId: "ada") { points freezes }
    program(id: "run") { timeZone gifts { key } leaderboards }
  }`);
  expect(user).toEqual({ points: 740, freezes: 2 });
  expect(program).toMatchObject({ timeZone: "Asia/Shanghai", gifts: [{ key: "tea" }] });
  expect(program.leaderboards).not.toContain("EARLIEST");

  await button(page, "Delete program…").click();
  await field(page, "Type “run” to confirm").fill("run");
  await button(page, "Delete program").click();
  await expect(field(page, "Switch program").getByRole("option")).toHaveCount(1);
  await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
});

test("an edited program pays its new reward, and says why some settings are fixed", async ({ page, daymark }) => {
  const server = await daymark("serve", "--test-clock", "2026-06-01T12:00:00Z");
  await play(server, { "2026-06-01T12:00:00Z": ["ada"] });
  await page.goto(`${server.url}/program`);
  await expect(field(page, "Time zone")).toBeDisabled();
  await expect(field(page, "Time zone")).toHaveAccessibleDescription(/already dated in this zone/);

  await button(page, "Add a day").click();
  await field(page, "Points").fill("25");
  await field(page, "Freezes").fill("1");
  await field(page, "Earliest").uncheck();
  await button(page, "Save changes").click();
  await expect(page.getByRole("alert")).toContainText("freezes cannot be paid while maxFreezes is 0");
  await expect(field(page, "Earliest")).not.toBeChecked();
  await field(page, "Most freezes held").fill("3");
  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  const { checkIn } = await server.graphql(
    `mutation { checkIn(input: { userId: "bo" }) { reward { points freezes } } }`,
  );
  expect(checkIn.reward).toEqual({ points: 25, freezes: 1 });
});

test("an edit made while a save is under way is kept, and is not called saved", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await page.goto(`${server.url}/program`);
  await field(page, "Name").fill("Gym");
  const release = await holdRequests(page);
  await button(page, "Save changes").click();
  await field(page, "Most freezes held").fill("3");
  release();

  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  expect(await server.graphql("{ program { name maxFreezes } }")).toEqual({ program: { name: "Gym", maxFreezes: 3 } });
});
