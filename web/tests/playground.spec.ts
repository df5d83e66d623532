import type { Page } from "@playwright/test";
import { examples } from "../src/playground/examples";
import { expect, expectAccessible, field, panel, setRules, test } from "./dashboard";

async function run(page: Page) {
  const [response] = await Promise.all([
    page.waitForResponse((response) => /"operationName":"(?!Introspection)/.test(response.request().postData() ?? "")),
    page.getByRole("button", { name: "Execute query" }).click(),
  ]);
  return response.json();
}

test("every example runs whatever the rules, and leaves the real program alone", async ({ page, daymark }) => {
  const server = await daymark("serve");
  await setRules(server, { dailyGoal: 20 });
  await page.goto(`${server.url}/playground`);
  const tabs = field(page, "Select active operation").getByRole("listitem");
  await expect(tabs).toHaveCount(examples.length);

  for (const [index, example] of examples.entries()) {
    await tabs.nth(index).click();
    await expect(panel(page, "Query Editor")).toContainText(example.match(/^(query|mutation) \w+/m)?.[0] as string);
    // GraphiQL learns the name of a tab's operation a moment after it shows the tab.
    await expect.poll(() => run(page)).toEqual({ data: expect.any(Object) });
  }
  await expect(panel(page, "Result Window")).toContainText('"totalUsers": 0');
  expect(await server.graphql("{ program { hasUsers } }")).toEqual({ program: { hasUsers: false } });
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  await expect(panel(page, "Query Editor")).toContainText("query");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Show Documentation Explorer" }).click();
  await expect(page.getByRole("link", { name: "CheckInPayload" })).toBeVisible();
});

test.describe("on a server with keys", () => {
  test.use({ expectedError: /status of 401/ });

  test("it takes a token, and stores it nowhere", async ({ page, daymark }) => {
    const key = "analyst-key-for-tests";
    const server = await daymark("serve", "--analyst-keys", key);
    await page.goto(`${server.url}/playground`);
    await expect(panel(page, "Query Editor")).toContainText("query Today");
    expect((await run(page)).errors[0].extensions.code).toBe("UNAUTHENTICATED");

    await field(page, "Token").fill(key);
    expect((await run(page)).data.viewer.role).toBe("ANALYST");
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(key);
  });
});
