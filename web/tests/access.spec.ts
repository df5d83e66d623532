import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, field, figure, panel, test } from "./dashboard";

const keys = { admin: "admin-key-for-tests", server: "server-key-for-tests", analyst: "analyst-key-for-tests" };
const flags = Object.entries(keys).flatMap(([role, key]) => [`--${role}-keys`, key]);

async function signIn(page: Page, key: string) {
  await field(page, "Key").fill(key);
  await button(page, "Sign in").click();
}

test.use({ expectedError: /status of 401/ });

test("a server with keys asks for one, until the viewer has signed in and again after signing out", async ({
  page,
  context,
  daymark,
}) => {
  const server = await daymark("serve", ...flags);
  await page.goto(server.url);
  await signIn(page, "not-a-key-of-this-server");
  await expect(page.getByRole("alert")).toHaveText("The server does not know this key.");
  await expectAccessible(page);

  await field(page, "Stay signed in on this device").check();
  await signIn(page, keys.admin);
  await expect(page.locator("pre")).toContainText("Bearer $DAYMARK_KEY");
  const anotherTab = await context.newPage();
  await anotherTab.goto(server.url);
  await expect(anotherTab.getByRole("heading", { name: "Overview" })).toBeVisible();
  await anotherTab.close();

  await button(page, "Sign out (admin)").click();
  await expect(field(page, "Key")).toBeVisible();
  expect(await page.evaluate(() => localStorage.length + sessionStorage.length)).toBe(0);
});

for (const [role, supports, edits] of [
  ["admin", true, true],
  ["server", true, false],
  ["analyst", false, false],
] as const) {
  test(`the ${role} key shows only the controls that it can use`, async ({ page, daymark }) => {
    const server = await daymark("serve", ...flags);
    await server.graphql(`mutation { checkIn(input: { userId: "ada" }) { status } }`, {}, keys.server);
    await page.goto(`${server.url}/user?id=ada`);
    await signIn(page, keys[role]);
    await expect(figure(page, "Total days")).toHaveText("1");
    await expect(panel(page, "Support")).toBeVisible({ visible: supports });

    await page.getByRole("link", { name: "Program" }).click();
    await expect(panel(page, "Basics")).toBeVisible();
    expect((await page.locator("main :is(a, button, input, select)").count()) > 0).toBe(edits);
    if (role === "analyst") await expectAccessible(page);
  });
}
