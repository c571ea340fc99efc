import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./scripts/browsers";

export default defineConfig({
  testDir: "e2e",
  testMatch: "**/*.spec.ts",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: process.env.CI ? 1 : undefined,
  // A test that passes only at its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1366, height: 768 },
    launchOptions: chromiumOptions(),
  },
});
