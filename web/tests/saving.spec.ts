import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import {
  button,
  cutAtNextChange,
  expect,
  expectAccessible,
  field,
  holdRequests,
  loseChange,
  setRules,
  test,
  unfold,
} from "./dashboard";
import type { Daymark } from "./daymark";
import { updateUsers } from "./figures";

const cycle = (...points: number[]) => points.map((points) => ({ points }));
const points = (page: Page, day: number) => field(field(page, `Day ${day}`), "Points");
const savedNote = (page: Page) => page.getByText("Saved", { exact: true });
const read = async (server: Daymark, fields: string) => (await server.graphql(`{ program { ${fields} } }`)).program;

/** Does something just before the page's next mutation reaches the server, so that no refresh can have shown it. */
async function justBeforeSave(page: Page, action: () => Promise<unknown>) {
  let done = false;
  await page.route("**/graphql", async (route) => {
    if (!done && route.request().postDataJSON().query.startsWith("mutation")) {
      done = true;
      await action();
    }
    await route.continue();
  });
}

test("two admins' edits of different days both stand", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await setRules(server, { cycle: cycle(1, 2, 3) });
  await page.goto(`${server.url}/program`);
  await points(page, 3).fill("30");
  const gifts = [{ key: "tea", every: "DAY", reward: { points: 1 } }];
  await justBeforeSave(page, () => setRules(server, { cycle: cycle(10, 2, 3), gifts }));
  await button(page, "Save changes").click();
  await expect(page.getByRole("alert")).toContainText("someone else has just changed this program");
  await expect(points(page, 1)).toHaveValue("10");
  await expect(points(page, 3)).toHaveValue("30");

  await button(page, "Save changes").click();
  await expect(savedNote(page)).toBeVisible();
  expect(await read(server, "cycle { points } gifts { key }")).toEqual({
    cycle: cycle(10, 2, 30),
    gifts: [{ key: "tea" }],
  });
});

for (const [choice, name] of [
  ["Keep mine", "Mine"],
  ["Take theirs", "Theirs"],
]) {
  test(`an admin whose setting was changed by another can choose “${choice}”`, async ({ page, daymark }) => {
    const server = await daymark("serve");
    await page.goto(`${server.url}/program`);
    await field(page, "Name").fill("Mine");
    await setRules(server, { name: "Theirs" });
    await expect(page.getByRole("alert")).toContainText("NameMineTheirs");
    await button(page, "Add a day").click();
    await expect(button(page, "Save changes")).toBeDisabled();

    await button(page, choice).click();
    await button(page, "Save changes").click();
    await expect(savedNote(page)).toBeVisible();
    expect(await read(server, "name cycle { points }")).toEqual({ name, cycle: cycle(10) });
  });
}

test("edits of different fields and rows all stand, and a true clash shows both values", async ({ page, daymark }) => {
  const server = await daymark("serve");
  const bonus = (key: string, percent: number) => ({ key, percent });
  await setRules(server, {
    makeUp: { windowDays: 7, perMonth: 2, price: 30 },
    bonuses: [bonus("old", 10), bonus("gone", 5)],
  });
  await page.goto(`${server.url}/program`);
  const makeUps = await unfold(page, "Make-ups and freezes");
  await field(makeUps, "Make-ups a month").fill("5");
  await field(makeUps, "Make-up window").fill("14");
  await unfold(page, "Bonuses");
  await field(field(page, "Bonus 1"), "Key").fill("renamed");
  await button(page, "Remove Bonus 2").click();
  await setRules(server, {
    makeUp: { windowDays: 3, price: 50 },
    bonuses: [bonus("new", 100), bonus("old", 20), bonus("gone", 5)],
  });

  await expect(page.getByRole("alert").getByRole("cell")).toHaveText(["Make-ups · Make-up window", "14", "3"]);
  await expectAccessible(page);
  await button(page, "Keep mine").click();
  await button(page, "Save changes").click();
  await expect(savedNote(page)).toBeVisible();
  expect(await read(server, "makeUp { windowDays perMonth price } bonuses { key percent }")).toEqual({
    makeUp: { windowDays: 14, perMonth: 5, price: 50 },
    bonuses: [bonus("new", 100), bonus("renamed", 20)],
  });
});

test("a row that one admin removes and another changes shows just that change", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await setRules(server, { gifts: [{ key: "tea", every: "DAY", price: 5, reward: { points: 1 } }] });
  await page.goto(`${server.url}/program`);
  await field(await unfold(page, "Gifts"), "Price").fill("7");
  await setRules(server, { gifts: [] });
  await expect(page.getByRole("alert").getByRole("cell")).toHaveText(["Gifts · tea", "Price: 7", "Removed"]);
  await button(page, "Take theirs").click();
  await expect(field(page, "Gift 1")).toHaveCount(0);
});

test("a deleted program's draft does not return under a new one", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await setRules(server, { id: "gym" });
  await page.goto(`${server.url}/program?program=gym`);
  await button(page, "Add a day").click();
  await page.goto("about:blank");
  await server.graphql(`mutation { deleteProgram(input: { id: "gym" }) { deleted } }`);
  await setRules(server, { id: "gym", name: "New gym" });

  await page.goto(`${server.url}/program?program=gym`);
  await expect(field(page, "Name")).toHaveValue("New gym");
  await expect(field(page, "Day 1")).toHaveCount(0);
});

test("a save does not bring back a program that was just deleted", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await setRules(server, { id: "gym" });
  await page.goto(`${server.url}/program?program=gym`);
  await field(page, "Name").fill("Gym");
  await justBeforeSave(page, () => server.graphql(`mutation { deleteProgram(input: { id: "gym" }) { deleted } }`));
  await button(page, "Save changes").click();
  await expect(page.getByText("There is no program “gym”")).toBeVisible();
  expect(await server.graphql("{ programs { id } }")).toEqual({ programs: [{ id: "default" }] });
});

test("a new program does not overwrite one that just took its id", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await page.goto(`${server.url}/program/new?template=blank`);
  await field(page, "Name").fill("Mine");
  await field(page, "Id").fill("gym");
  await justBeforeSave(page, () => setRules(server, { id: "gym", name: "Theirs" }));
  await button(page, "Create program").click();
  await expect(field(page, "Id")).toHaveAccessibleDescription("Another program has this id.");
  await expect(field(page, "Name")).toHaveValue("Mine");
  expect(await server.graphql(`{ program(id: "gym") { name } }`)).toEqual({ program: { name: "Theirs" } });
});

test("a draft outlasts another page, another program and a reload, until it is discarded", async ({
  page,
  daymark,
}) => {
  const server = await daymark("serve");
  await setRules(server, { id: "gym", name: "Gym" });
  await page.goto(`${server.url}/program`);
  await field(page, "Name").fill("Draft");
  await page.getByRole("link", { name: "Overview" }).click();
  await page.getByRole("link", { name: "Program" }).click();
  await field(page, "Switch program").selectOption("gym");
  await expect(field(page, "Name")).toHaveValue("Gym");
  await field(page, "Switch program").selectOption("default");
  await page.reload();
  await expect(field(page, "Name")).toHaveValue("Draft");

  await button(page, "Discard").click();
  await page.reload();
  await expect(field(page, "Name")).toHaveValue("default");
});

test("an edit made while a save is under way is kept, and is not called saved", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await page.goto(`${server.url}/program`);
  await field(page, "Name").fill("Gym");
  const release = await holdRequests(page);
  await button(page, "Save changes").click();
  await field(page, "Name").fill("Gym club");
  await button(page, "Add a day").click();
  release();

  await button(page, "Save changes").click();
  await expect(savedNote(page)).toBeVisible();
  expect(await read(server, "name cycle { points }")).toEqual({ name: "Gym club", cycle: cycle(10) });
});

test("turning a board off asks first, and so does removing a tag that someone carries", async ({ page, daymark }) => {
  const server = await daymark("serve");
  const rules = { tags: ["vip", "unused"], leaderboards: ["POINTS", "EARLIEST"] };
  await setRules(server, rules);
  await updateUsers(server, ["ada"], { addTags: ["vip"] });
  await page.goto(`${server.url}/program`);
  await unfold(page, "Leaderboards");
  await field(page.getByRole("group", { name: "Boards of all users", exact: true }), "Earliest").uncheck();
  await button(await unfold(page, "Tags"), "Remove Tag 2").click();
  await button(page, "Remove Tag 1").click();

  for (const choice of ["Cancel", "Save and remove"]) {
    expect(await read(server, "leaderboards tags")).toEqual(rules);
    const losses = page.getByRole("dialog").getByRole("listitem");
    await button(page, "Save changes").click();
    await expect(losses).toHaveText([/“Earliest” is emptied/]);
    await button(page, "Save and remove").click();
    await expect(losses).toHaveText([/“vip” is taken/]);
    await button(page, choice).click();
    await expect(button(page, "Save changes")).toBeFocused();
  }
  await expect(savedNote(page)).toBeVisible();
  expect(await read(server, "leaderboards tags")).toEqual({ leaderboards: ["POINTS"], tags: [] });
});

test("deleting a program asks again while the webhook has events to deliver", async ({ page, daymark }) => {
  const receiver = createServer((_, response) => response.writeHead(503).end()).listen(0, "127.0.0.1");
  await once(receiver.unref(), "listening");
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const server = await daymark(
    "serve",
    "--webhook-url",
    url,
    "--webhook-secret",
    `whsec_${btoa("a secret for this test alone")}`,
  );
  await setRules(server, { id: "gym" });
  await server.graphql(`mutation { checkIn(input: { program: "gym", userId: "ada" }) { status } }`);
  await page.goto(`${server.url}/program?program=gym`);
  await button(page, "Delete program…").click();
  await field(page, "Type “gym” to confirm").fill("gym");
  await button(page, "Delete program").click();
  await expect(page.getByRole("alert")).toContainText("Events that the webhook has yet to deliver would be lost");

  await field(page, "Delete them too").check();
  await button(page, "Delete program").click();
  await expect(field(page, "Switch program").getByRole("option")).toHaveCount(1);
  receiver.close();
});

test.describe("when the connection drops", () => {
  test.use({ expectedError: /ERR_FAILED/ });

  test("just after a save, the form says that it is saved and shows the new value", async ({ page, daymark }) => {
    const server = await daymark("serve");
    await page.goto(`${server.url}/program`);
    await field(page, "Name").fill("Gym");
    await cutAtNextChange(page, "after the reply");
    await button(page, "Save changes").click();
    await expect(page.getByRole("alert")).toHaveText(/Daymark is not answering/);
    await expect(savedNote(page)).toBeVisible();
    await expect(field(page, "Name")).toHaveValue("Gym");
  });

  test("before the reply, a new program opens, and is not called taken", async ({ page, daymark }) => {
    const server = await daymark("serve");
    await page.goto(`${server.url}/program/new?template=daily`);
    await field(page, "Name").fill("Gym");
    await field(page, "Id").fill("gym");
    await loseChange(button(page, "Create program"), "before the reply");
    await expect(field(page, "Switch program")).toHaveValue("gym");

    await button(page, "Delete program…").click();
    await field(page, "Type “gym” to confirm").fill("gym");
    await loseChange(button(page, "Delete program"), "before the reply");
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();
  });

  test("before the request, the form says that nothing is saved", async ({ page, daymark }) => {
    const server = await daymark("serve");
    await page.goto(`${server.url}/program`);
    await field(page, "Name").fill("Gym");
    await loseChange(button(page, "Save changes"), "before the request");
    await expect(page.getByText("Daymark does not hold this change")).toBeVisible();
    await button(page, "Save changes").click();
    await expect(savedNote(page)).toBeVisible();
  });

  test("before the reply, the form finds out later that it is saved", async ({ page, daymark }) => {
    const server = await daymark("serve");
    await page.goto(`${server.url}/program`);
    await field(page, "Name").fill("Gym");
    const mend = await cutAtNextChange(page, "before the reply");
    await button(page, "Save changes").click();
    await expect(page.getByText("This page will say what happened")).toBeVisible();
    await mend();
    await expect(savedNote(page)).toBeVisible();
    await expect(page.getByRole("alert")).toHaveCount(0);
  });
});
