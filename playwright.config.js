import { defineConfig } from "@playwright/test";
import { ensureChromium } from "./scripts/lib/browsers.mjs";

// Tests open the page with `page.goto("./")`. They get the site in dist/, or the server at SPIRAL_URL.
export default defineConfig({
  testDir: "tests/e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./tests/e2e/support/serve.mjs",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: process.env.SPIRAL_URL,
    viewport: { width: 1366, height: 768 },
    screenshot: "only-on-failure",
    launchOptions: { executablePath: ensureChromium() },
  },
});
