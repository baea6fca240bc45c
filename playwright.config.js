import { defineConfig } from "@playwright/test";
import { ensureHeadlessChromium } from "./scripts/lib/browsers.mjs";
import { TIMEOUT_MS } from "./tests/e2e/support/expect.mjs";

// Tests open the page with `page.goto("./")`. They get the site in dist/, or the server at SPIRAL_URL.
export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/e2e/support/serve.mjs",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: TIMEOUT_MS },
  use: {
    baseURL: process.env.SPIRAL_URL,
    viewport: { width: 1366, height: 768 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: ensureHeadlessChromium() },
  },
});
