import { button, expect, field } from "./dashboard";
import { test } from "./proxy";

const key = "admin-key-for-tests";

test.use({ expectedError: /status of 401/ });

for (const [name, namesPrefix, start] of [
  ["Traefik", true, ""],
  ["nginx", false, "/"],
] as const) {
  test(`the dashboard, playground and widget work under a sub-path, as behind ${name}`, async ({
    page,
    daymark,
    subPath,
  }) => {
    const { root } = subPath;
    subPath.passTo((await daymark("serve", "--admin-keys", key)).url, namesPrefix);
    await page.goto(root + start);
    await field(page, "Key").fill(key);
    await button(page, "Sign in").click();
    await expect(page.locator("pre")).toContainText(`curl ${root}/graphql`);

    await page.getByRole("link", { name: "Program", exact: true }).click();
    await expect(page).toHaveURL(`${root}/program`);
    await expect(page.locator(".snippet").first()).toContainText(`${root}/widget.js`);
    await page.goto(`${root}/program/new`);
    await expect(page.getByRole("heading", { name: "New program" })).toBeVisible();

    await page.getByRole("link", { name: "Playground", exact: true }).click();
    await expect(page).toHaveURL(`${root}/playground`);
    await page.getByTitle("Back to the dashboard").click();
    await expect(page.getByRole("heading", { name: "Overview" })).toBeVisible();

    await page.addScriptTag({ type: "module", url: `${root}/widget.js` });
    await page.evaluate((token) => {
      document.body.innerHTML = `<daymark-check-in user-id="ann" token="${token}"></daymark-check-in>`;
    }, key);
    await expect(page.locator("daymark-check-in").getByRole("button", { name: "Check in" })).toBeEnabled();
  });
}
