import { button, expect, expectAccessible, field, figure, panel, test } from "./dashboard";
import { signIn } from "./staff";

const keys = { admin: "admin-key-for-tests", server: "server-key-for-tests", analyst: "analyst-key-for-tests" };
const flags = Object.entries(keys).flatMap(([role, key]) => [`--${role}-keys`, key]);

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
    await expect(button(page, "Save changes")).toBeVisible({ visible: edits });
    await expect(button(page, "We had an outage…")).toBeVisible({ visible: edits });
    await expect(field(page, "Name")).toBeVisible({ visible: edits });
    if (role === "analyst") await expectAccessible(page);
  });
}

test("the dashboard works with storage blocked", async ({ page, daymark }) => {
  const server = await daymark("serve", ...flags);
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("Access is denied for this document.", "SecurityError");
        },
      });
    }
  });
  await page.goto(`${server.url}/program`);
  await signIn(page, keys.admin);
  await button(page, "Use the dark theme").click();
  await field(page, "Name").fill("Gym");
  await button(page, "Save changes").click();
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();

  await page.goto(`${server.url}/playground`);
  await expect(panel(page, "Query Editor")).toContainText("query Today");
});
