import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import Papa from "papaparse";
import { test as base, type Daymark, expect } from "./daymark";

export { expect };

/** Fails any test in which the page logs an error, opens a dialog or asks for anything from elsewhere. */
export const test = base.extend<{ expectedError: RegExp | undefined }>({
  expectedError: [undefined, { option: true }],
  // Naming `daymark` keeps its servers up until the page, which goes on polling them, has been judged.
  page: async ({ page, expectedError, daymark: _ }, use) => {
    const problems: string[] = [];
    page.on("console", (message) => {
      if (message.type() === "error" && !expectedError?.test(message.text())) problems.push(message.text());
    });
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("dialog", (dialog) => {
      problems.push(`dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
    page.on("request", (request) => {
      if (!/^(http:\/\/127\.0\.0\.1:|data:|blob:)/.test(request.url())) problems.push(`request: ${request.url()}`);
    });
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const number = (value: number) => value.toLocaleString("en-US");

export const percent = (share: number, digits: number) =>
  share.toLocaleString("en-US", { style: "percent", minimumFractionDigits: digits });

export const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const button = (within: Page | Locator, name: string) => within.getByRole("button", { name, exact: true });

export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });

export const stat = (page: Page, label: string) => page.locator(".stat", { hasText: new RegExp(`^${label}(?!/)`) });

export const figure = (page: Page, label: string) => stat(page, label).locator(".stat-value");

/** The text of one column of a table, from 1. */
export const column = (within: Locator, place: number) => within.locator(`tbody tr > :nth-child(${place})`);

export async function download(within: Locator) {
  const [file] = await Promise.all([within.page().waitForEvent("download"), button(within, "Download CSV").click()]);
  return Papa.parse<Record<string, string>>(await readFile(await file.path(), "utf8"), { header: true }).data;
}

/** Rows from the API, as they read once they have been through a CSV file. */
export const asText = (rows: object[]) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, String(value ?? "")])));

/** Judges the page at rest. A panel is dimmed while it loads again, which can begin in the middle of a scan. */
export async function expectAccessible(page: Page) {
  await expect(async () => {
    const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    const found = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect(found).toEqual([]);
  }).toPass({ timeout: 60_000 });
}

/** Keeps the page's calls to the API waiting, until the function that it returns is called. */
export async function holdRequests(page: Page) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/graphql", (route) => released.then(() => route.continue()));
  return release;
}

/**
 * Cuts the connection at the page's next mutation: before it reaches the server, before its reply, or just after that.
 * The function that it returns mends the connection.
 */
export async function cutAtNextChange(page: Page, when: "before the request" | "before the reply" | "after the reply") {
  let cut = false;
  await page.route("**/graphql", async (route) => {
    if (cut) return route.abort();
    if (!route.request().postDataJSON().query.startsWith("mutation")) return route.continue();
    const response = when === "before the request" ? undefined : await route.fetch();
    cut = true;
    return when === "after the reply" ? route.fulfill({ response }) : route.abort();
  });
  return () => page.unrouteAll({ behavior: "ignoreErrors" });
}

/** Makes a change whose request or reply is lost, and mends the connection once the page has noticed. */
export async function loseChange(target: Locator, when: "before the request" | "before the reply") {
  const mend = await cutAtNextChange(target.page(), when);
  await target.click();
  await expect(target.page().getByText("This page will say what happened")).toBeVisible();
  await mend();
}

/** Clicks twice as a slow hand does, with time for the server to answer in between. */
export async function slowDoubleClick(target: Locator, between: () => Promise<unknown>) {
  const { mouse } = target.page();
  await target.click();
  await between();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

/** Opens a folded section of the Program page, and returns it. */
export async function unfold(page: Page, name: string) {
  await panel(page, name).locator("summary").click();
  return panel(page, name);
}

/** Changes the rules of the default program. */
export function setRules(server: Daymark, rules: object, note?: string) {
  return server.graphql(
    "mutation ($input: ProgramInput!, $note: String) { saveProgram(input: $input, note: $note) { program { id } } }",
    { input: { id: "default", ...rules }, note },
  );
}

/** Checks users in at each instant in turn, on a server with a test clock. */
export async function play(server: Daymark, history: Record<string, string[]>, program = "default") {
  for (const [to, userIds] of Object.entries(history)) {
    await server.graphql("mutation ($to: DateTime!) { setClock(input: { to: $to }) { now } }", { to });
    for (const userId of userIds) {
      await server.graphql("mutation ($input: CheckInInput!) { checkIn(input: $input) { status } }", {
        input: { userId, program },
      });
    }
  }
}
