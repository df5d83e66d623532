import type { Page } from "@playwright/test";
import { button, download, expect, expectAccessible, field, loseChange, panel, test } from "./dashboard";
import type { Daymark } from "./daymark";
import { expectEveryLook } from "./looks";
import { addProgram, adminKey, createKey, revoke, savePerson, signIn } from "./staff";

test.use({ expectedError: /status of 401|ERR_FAILED/ });

async function openAccess(page: Page, server: Daymark, key = adminKey) {
  await page.goto(`${server.url}/access`);
  await signIn(page, key);
  return page.getByRole("dialog");
}

const holders = async (server: Daymark) =>
  (await server.graphql("{ access { name role programs } }", {}, adminKey)).access;

const adjust = (server: Daymark, program: string, userId: string, key: string) =>
  server.graphql(
    "mutation ($input: AdjustBalanceInput!) { adjustBalance(input: $input) { status } }",
    { input: { program, userId, points: 5, note: "<b>sorry</b>", idempotencyKey: userId } },
    key,
  );

test("a key is made once, shown once and revoked", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", adminKey);
  const dialog = await openAccess(page, server);
  await button(page, "Make a key").press("Enter");
  await page.keyboard.type("door");
  await field(dialog, "Role").selectOption("SCANNER");
  await expectAccessible(page);
  await button(dialog, "Make the key").dblclick();
  await expect(field(dialog, "Key")).toBeFocused();
  const key = await field(dialog, "Key").inputValue();
  expect(await server.graphql("{ viewer { name } }", {}, key)).toEqual({ viewer: { name: "door" } });
  expect(await holders(server)).toEqual([{ name: "door", role: "SCANNER", programs: ["default"] }]);
  await page.keyboard.press("Escape");
  await expect(button(page, "Make a key")).toBeFocused();

  await button(page, "Make a key").click();
  await field(dialog, "Name").fill("door");
  await expect(dialog).toContainText("Another key has this name.");
  await button(dialog, "Cancel").click();

  await button(page, "Revoke door").click();
  await loseChange(button(dialog, "Revoke"), "before the reply");
  await expect(dialog.getByRole("status")).toContainText("door has no access now");
  expect(await holders(server)).toEqual([]);
});

test("after a lost reply the page says whether the key exists, and offers to revoke it", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", adminKey);
  const dialog = await openAccess(page, server);
  await button(page, "Make a key").click();
  await field(dialog, "Name").fill("backend");
  await loseChange(button(dialog, "Make the key"), "before the request");
  await expect(dialog.getByRole("alert")).toContainText("Daymark does not hold this change");
  expect(await holders(server)).toEqual([]);

  await loseChange(button(dialog, "Make the key"), "before the reply");
  await expect(dialog.getByRole("alert")).toContainText("A key with this name now exists");
  expect(await holders(server)).toHaveLength(1);
  await button(dialog, "Revoke…").click();
  await button(dialog, "Revoke").click();
  await expect(dialog.getByRole("status")).toContainText("backend has no access now");
  expect(await holders(server)).toEqual([]);
});

test("a person is added and changed, beside a second admin", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", adminKey);
  await addProgram(server, "gym", "Gym");
  const dialog = await openAccess(page, server);
  await button(page, "Add a person").click();
  await field(dialog, "Email address").fill(" Ann@Example.com ");
  await field(dialog, "Gym").check();
  await loseChange(button(dialog, "Save"), "before the reply");
  await expect(dialog.getByRole("status")).toHaveText("ann@example.com is saved.");
  await button(dialog, "Close").click();
  expect(await holders(server)).toEqual([{ name: "ann@example.com", role: "ANALYST", programs: ["default", "gym"] }]);

  await button(page, "Edit ann@example.com").click();
  await savePerson(server, { name: "ann@example.com", role: "SERVER" });
  await expect(dialog.getByRole("alert")).toContainText("Someone else has just changed");
  await button(dialog, "Cancel").click();
  await expect(panel(page, "People")).toContainText("Server · Every program");

  await button(page, "Remove ann@example.com").click();
  await revoke(server, "ann@example.com");
  await button(dialog, "Remove").click();
  await expect(dialog.getByRole("status")).toHaveText("ann@example.com had been removed already.");
});

test("the audit says who changed what, and is filtered and downloaded whole", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", adminKey);
  await addProgram(server, "gym", "Gym");
  await savePerson(server, { name: `${"a".repeat(60)}@example.com`, role: "SERVER", programs: ["gym"] });
  const desk = await createKey(server, { name: "desk", role: "ADMIN" });
  for (let user = 0; user < 26; user++) await adjust(server, "gym", `user-${user}`, desk);
  await openAccess(page, server);

  const audit = panel(page, "Who changed what");
  await expect(audit.getByRole("listitem")).toHaveCount(25);
  expect(await download(audit)).toHaveLength(29);
  await button(audit, "Show older changes").click();
  await expect(audit.getByRole("listitem").last()).toContainText("Saved the rules");

  await field(audit, "User id").fill("user-3 ");
  await button(audit, "Filter").click();
  await expect(audit.getByRole("listitem")).toHaveText([/deskAdjusted the balanceuser-3Gym.*Note: <b>sorry<\/b>/]);
  await expect(audit.getByRole("link")).toHaveAttribute("href", "/user?program=gym&id=user-3");

  const { viewer } = await server.graphql("{ viewer { name } }", {}, adminKey);
  await page.goto(`${server.url}/access?actor=${viewer.name}`);
  await expect(audit.getByRole("listitem")).toHaveCount(3);
  await expectEveryLook(page);
});

test("an admin of one program sees only that one, on every page", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", adminKey);
  for (const id of ["gym", "pool"]) {
    await addProgram(server, id, id);
    await adjust(server, id, `${id}-member`, adminKey);
  }
  const refusals: string[] = [];
  page.on("response", async (response) => {
    const body = response.url().endsWith("/graphql") ? await response.text().catch(() => "") : "";
    if (body.includes("FORBIDDEN")) refusals.push(body);
  });
  await openAccess(page, server, await createKey(server, { name: "coach", role: "ADMIN", programs: ["gym"] }));
  await expect(page.getByRole("heading", { name: "Audit" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("gym-member");
  await expect(page.getByRole("main")).not.toContainText(/pool|Make a key/);
  await expect(field(page, "Switch program")).toHaveText("gym");

  for (const tab of await page.getByRole("navigation").getByRole("link").all()) {
    await tab.click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(await tab.innerText());
    await expect(page.locator("[aria-busy=true], [role=alert]")).toHaveCount(0);
    await expect(page.getByRole("link", { name: "New program" })).toHaveCount(0);
  }
  await page.goto(`${server.url}/user?id=gym-member`);
  await expect(panel(page, "Support")).toBeVisible();
  await expect(page.locator("[aria-busy=true], [role=alert]")).toHaveCount(0);
  expect(refusals).toEqual([]);

  await page.goto(`${server.url}/?program=pool`);
  await expect(page.getByText("You have no access to a program “pool”.")).toBeVisible();
  await button(page, "Sign out (admin)").click();
  await page.goto(server.url);
  await signIn(page, await createKey(server, { name: "early", role: "ANALYST", programs: ["spa"] }));
  await expect(page.getByText("None of your programs exists yet: spa.")).toBeVisible();
});
