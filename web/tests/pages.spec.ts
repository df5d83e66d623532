import { button, expect, expectAccessible, figure, test } from "./dashboard";

/** Each page, with something that shows once its figures have come. */
const pages = {
  "/": ".metrics",
  "/retention": ".cohorts",
  "/?tag=ios&tag=android": ".by-tag",
  "/retention?tag=rewards-a&tag=rewards-b": ".verdict",
  "/rewards": ".items",
  "/leaderboards?by=EARLIEST&find=user-0092": ".board",
  "/contests?contest=league": ".places [data-zone]",
  "/segments?start=back": ".ids",
  "/user?id=user-0092": ".months",
  "/access": ".audit-filters",
  "/program": ".strip",
  "/program/new": ".templates",
};

const looks = {
  "light, wide and in English": { colorScheme: "light", viewport: { width: 1280, height: 800 }, locale: "en-US" },
  "dark, narrow and in Chinese": { colorScheme: "dark", viewport: { width: 375, height: 700 }, locale: "zh-CN" },
} as const;

for (const [name, look] of Object.entries(looks)) {
  test.describe(name, () => {
    test.use(look);

    test("the first page takes at most 250 kB of script, none of it the playground's", async ({ page, demo }) => {
      await page.goto(demo.url);
      await expect(page.locator(".metrics")).toBeVisible();
      const resources = await page.evaluate(() =>
        performance.getEntriesByType("resource").map((entry) => entry.toJSON()),
      );
      const scripts = resources.filter(({ name }) => name.endsWith(".js"));
      const bytes = scripts.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0);

      expect(bytes).toBeGreaterThan(0);
      expect(bytes).toBeLessThanOrEqual(250_000);
      expect(resources.filter(({ name }) => name.includes("playground"))).toEqual([]);
    });

    for (const [path, content] of Object.entries(pages)) {
      test(`${path} is accessible, and fits a phone`, async ({ page, demo }) => {
        await page.goto(demo.url + path);
        await expect(page.locator(content).first()).toBeVisible();
        await expect(page.locator("[aria-busy=true], [role=alert]")).toHaveCount(0);
        await expect(page.locator("html")).toHaveAttribute("lang", new RegExp(look.locale.slice(0, 2)));
        await expectAccessible(page);

        await page.setViewportSize({ width: 375, height: 700 });
        await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
      });
    }
  });
}

test("the chosen language and theme last", async ({ page, demo }) => {
  await page.goto(`${demo.url}/leaderboards`);
  await button(page, "Use the dark theme").click();
  await button(page, "中文").click();
  await expect(page).toHaveTitle("排行榜 · Daymark");
  await page.reload();
  await expect(page.getByRole("heading", { name: "排行榜" })).toBeVisible();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("a link to a program that is gone says so", async ({ page, demo }) => {
  await page.goto(`${demo.url}/retention?program=gone`);
  await expect(page.getByText("There is no program “gone”")).toBeVisible();
  await page.getByRole("link", { name: "Open the default program" }).click();
  await expect(figure(page, "Yesterday")).toBeVisible();
});
