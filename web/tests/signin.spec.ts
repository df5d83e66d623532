import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, field, panel } from "./dashboard";
import { expectEveryLook } from "./looks";
import { test } from "./provider";
import { listen } from "./proxy";
import { addProgram, adminKey, createKey, revoke, savePerson, signIn } from "./staff";

test.use({ expectedError: /status of 40[13]/ });

async function signInAtProvider(page: Page, address: string) {
  await page.getByRole("link", { name: "Sign in with your work account" }).click();
  await field(page, "Account").fill(address);
  await button(page, "Continue").click();
}

test("a person signs in through the provider, comes back to their page, and signs out for good", async ({
  page,
  daymark,
  provider,
}) => {
  const free = await listen();
  free.close();
  const server = await daymark(
    "serve",
    "--admin-keys",
    adminKey,
    "--listen",
    new URL(free.url).host,
    ...provider(free.url),
  );
  await addProgram(server, "gym", "Gym");
  await savePerson(server, { name: "ann@example.com", role: "SERVER", programs: ["gym"] });

  const wanted = `${server.url}/user?id=a%26b`;
  await page.goto(wanted);
  await signInAtProvider(page, "Ann@example.com");
  await expect(page.getByRole("banner")).toContainText("ann@example.com");
  await expect(page).toHaveURL(wanted);
  await expect(field(page, "Switch program")).toHaveText("Gym");
  expect(await page.evaluate(() => localStorage.getItem("daymark.key"))).toBeNull();

  await page.getByRole("link", { name: "Playground", exact: true }).click();
  await expect(field(page, "Token")).toHaveValue(/^dmk_/);
  const key = await field(page, "Token").inputValue();
  await page.getByTitle("Back to the dashboard").click();
  await button(page, "Sign out (server)").click();
  await expect.poll(() => server.graphql("{ now }", {}, key).then(Boolean, () => false)).toBe(false);

  await page.goto(`${server.url}/rewards#signed-in`);
  await expect(page.getByRole("alert")).toHaveText("The sign-in did not finish. Try it again.");
  await expectEveryLook(page);
});

test("under a sub-path the playground signs in too, and a stranger is told why not", async ({
  page,
  context,
  daymark,
  provider,
  subPath,
}) => {
  const server = await daymark("serve", "--admin-keys", adminKey, ...provider(subPath.root));
  subPath.passTo(server.url, false);
  await savePerson(server, { name: "ann@example.com", role: "ADMIN" });

  // The refusal is plain text, for which the browser looks for an icon at the root.
  await page.route("**/favicon.ico", (route) => route.fulfill());
  await page.goto(`${subPath.root}/`);
  await signInAtProvider(page, "eve@example.com");
  await expect(page.getByText('"eve@example.com" has no access here')).toBeVisible();
  await context.clearCookies();

  await page.goto(`${subPath.root}/playground`);
  await expect(panel(page, "Query Editor")).toContainText("query Today");
  await expectAccessible(page);
  await signInAtProvider(page, "ann@example.com");
  await expect(field(page, "Token")).toHaveValue(/^dmk_/);
  await expect(page).toHaveURL(`${subPath.root}/playground`);
  await page.goto(`${subPath.root}/access`);
  await expect(panel(page, "People")).toContainText("ann@example.com You");

  await revoke(server, "ann@example.com");
  await expect(page.getByRole("alert")).toContainText("Your sign-in has ended");
  await savePerson(server, { name: "ann@example.com", role: "ANALYST" });
  await field(page, "Stay signed in on this device").check();
  await page.getByRole("link", { name: "Sign in with your work account" }).click();
  await expect(page.getByRole("heading", { name: "Audit" })).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem("daymark.key"))).toMatch(/^dmk_/);
});

test("the link that a first start prints signs in for good, and an old one displaces nothing", async ({
  page,
  context,
  daymark,
}) => {
  const server = await daymark("serve", "--no-auth=false");
  const link = String(server.banner.match(/http\S+#key=\S+/));
  await page.goto(server.url);
  await expect(field(page, "Key")).toBeVisible();
  await page.goto(link);
  await expect(button(page, "Sign out (admin)")).toBeVisible();
  await expect(page).toHaveURL(`${server.url}/`);

  const another = await context.newPage();
  await another.goto(`${server.url}/#key=dmk_fromanearlierserver`);
  await expect(button(another, "Sign out (admin)")).toBeVisible();
  await button(another, "Sign out (admin)").click();
  await another.goto("about:blank");
  await another.goto(link);
  await expect(another.getByRole("heading", { name: "Overview" })).toBeVisible();
});

test("a server that asks for no key opens, though the browser holds another server's", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await page.goto(`${server.url}/access#key=dmk_fromanearlierserver`);
  await expect(page.getByText("This server asks for no key")).toBeVisible();
  expect(await page.evaluate(() => localStorage.getItem("daymark.key"))).toBeNull();
});

test("a scanner's or a display's key is told what it is for", async ({ page, daymark }) => {
  const server = await daymark("serve", "--admin-keys", adminKey);
  await page.goto(`${server.url}/#key=${await createKey(server, { name: "door", role: "SCANNER" })}`);
  await expect(page.getByRole("alert")).toContainText("That key is for a scanner");
  await signIn(page, await createKey(server, { name: "lobby", role: "DISPLAY" }));
  await expect(page.getByRole("alert")).toContainText("That key is for a display");
});
