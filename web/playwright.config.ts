import { defineConfig } from "@playwright/test";
import which from "which";

export default defineConfig({
  testDir: "tests",
  outputDir: "../test-results",
  globalSetup: "./tests/build.ts",
  forbidOnly: true,
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    locale: "en-US",
    contextOptions: { reducedMotion: "reduce" },
    // The whole browser builds a window for each test, which takes several times the work of the shell.
    launchOptions: {
      executablePath: which.sync("chromium-headless-shell", { nothrow: true }) ?? which.sync("chromium"),
    },
  },
});
