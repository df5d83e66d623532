import type { Page } from "@playwright/test";
import { button, expect, expectAccessible } from "./dashboard";

/** Checks the page as it stands, and then dark, in Chinese and on a phone, which is how it leaves it. */
export async function expectEveryLook(page: Page) {
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Use the dark theme").click();
  await page.setViewportSize({ width: 375, height: 700 });
  await button(page, "中文").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expectAccessible(page);
  const overflowing = page
    .locator("html, .card")
    .evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((it) => it.className));
  expect(await overflowing).toEqual([]);
}
