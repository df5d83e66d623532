import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { test as base, button, expect, field } from "./dashboard";

const prefix = "/tools/daymark";
const key = "admin-key-for-tests";

type Fixtures = {
  /** Puts a server under the prefix, and returns its address there. Traefik names the prefix, and nginx does not. */
  underPrefix: (server: string, namesPrefix: boolean) => Promise<string>;
};

const test = base.extend<Fixtures>({
  underPrefix: async ({}, use) => {
    const proxy = createServer();
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    await use(async (server, namesPrefix) => {
      proxy.on("request", (asked, answer) => {
        if (!asked.url?.startsWith(prefix)) return answer.writeHead(404).end();
        const headers = { ...asked.headers, ...(namesPrefix && { "X-Forwarded-Prefix": prefix }) };
        const passed = request(server + asked.url.slice(prefix.length), { method: asked.method, headers }, (reply) =>
          reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers)),
        );
        return asked.pipe(passed.on("error", () => answer.destroy()));
      });
      return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}${prefix}`;
    });
    proxy.closeAllConnections();
    proxy.close();
  },
});

test.use({ expectedError: /status of 401/ });

for (const [name, namesPrefix, start] of [
  ["Traefik", true, ""],
  ["nginx", false, "/"],
] as const) {
  test(`the dashboard, playground and widget work under a sub-path, as behind ${name}`, async ({
    page,
    daymark,
    underPrefix,
  }) => {
    const root = await underPrefix((await daymark("serve", "--admin-keys", key)).url, namesPrefix);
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
