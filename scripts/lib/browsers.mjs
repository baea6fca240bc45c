// Finds the browsers that tests and benchmarks drive, and installs them where it can.

import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";
import { announce, fail, run, tool } from "./run.mjs";

/**
 * @param {string} setting the environment variable that overrides the search
 * @param {string[]} candidates commands on the PATH, or full paths
 */
function find(setting, candidates) {
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) fail(`${setting} names ${chosen}, which does not exist.`);
  return chosen || candidates.map((name) => which.sync(name, { nothrow: true })).find(Boolean) || undefined;
}

const findChromium = () =>
  find("CHROMIUM_PATH", [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    chromium.executablePath(),
  ]);

const findFirefox = () =>
  find("FIREFOX_PATH", [
    "firefox",
    "firefox-esr",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    "C:\\Program Files\\Mozilla Firefox\\firefox.exe",
  ]);

/** Only root can install a system package unasked, as in a container or CI. */
const canUseApt = () => process.getuid?.() === 0 && existsSync("/etc/debian_version");

/** @param {string[]} names */
function aptInstall(...names) {
  announce(`Installing ${names.join(", ")}`);
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  run("apt-get", ["update", "-qq"], { env });
  run("apt-get", ["install", "-qq", "--no-install-recommends", ...names], { env });
}

/** The path of Chromium. */
export function ensureChromium() {
  if (!findChromium()) {
    if (canUseApt()) aptInstall("chromium");
    else tool("playwright", ["install", "chromium"]);
  }
  return findChromium() ?? fail("Install Chromium, or set CHROMIUM_PATH to it.");
}

/** Chromium without its window, where Debian has it. For each page, a window costs more than the lab does. */
export function ensureHeadlessChromium() {
  const whole = ensureChromium();
  if (whole !== "/usr/bin/chromium") return whole;
  const findShell = () => which.sync("chromium-headless-shell", { nothrow: true });
  if (!findShell() && canUseApt()) aptInstall("chromium-headless-shell");
  return findShell() ?? whole;
}

/** The path of Firefox. */
export function ensureFirefox() {
  if (!findFirefox() && canUseApt()) aptInstall("firefox-esr");
  return findFirefox() ?? fail("Install Firefox, or set FIREFOX_PATH to it.");
}

/** Whether WebKit can be driven. Its driver exists only for Linux, so elsewhere its tests are skipped. */
export function ensureWebKit() {
  const isInstalled = () =>
    ["WebKitWebDriver", "xvfb-run"].every((name) => which.sync(name, { nothrow: true }));
  if (!isInstalled() && canUseApt()) aptInstall("webkit2gtk-driver", "xvfb", "xauth");
  return isInstalled();
}
