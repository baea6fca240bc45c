// The size of a first visit, and how soon it shows a network that has been trained.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/lib/run.mjs";
import { figure, table } from "../lib/markdown.mjs";

/** Whatever the page fetches this soon, unasked, counts toward its first load. */
const SETTLE_MS = 1500;

/** Runs in the page before its scripts: notes the frame in which each element first shows a count above 0. */
function watchCounts() {
  globalThis.firstCounted = new Map();
  const note = (node) => {
    const element = node.parentElement;
    if (node.nodeType !== Node.TEXT_NODE) node.childNodes.forEach(note);
    else if (/[1-9]/.test(node.data) && !firstCounted.has(element)) {
      firstCounted.set(element, Infinity);
      requestAnimationFrame(() => firstCounted.set(element, performance.now()));
    }
  };
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes)
      (type === "childList" ? addedNodes : [target]).forEach(note);
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** Each visit has a browser profile of its own, so nothing is cached. */
async function visit(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(watchCounts);
  await page.goto(url);
  // Waiting before the search for the read-out keeps that search from slowing the load.
  await page.waitForTimeout(SETTLE_MS);
  const stepsDone = page.getByLabel("Steps done", { exact: true }).filter({ hasText: /[1-9]/ });
  const time = await stepsDone.evaluate(async (readout) => {
    await new Promise(requestAnimationFrame);
    return Math.min(
      ...[...firstCounted].filter(([element]) => readout.contains(element)).map(([, time]) => time),
    );
  });
  await page.close();
  return time;
}

export default async function load(session) {
  const { url, server } = await session.site();
  const paths = new Set();
  const record = (request, response) =>
    response.on("finish", () => {
      if (response.statusCode === 200) paths.add(new URL(request.url, url).pathname.slice(1) || "index.html");
    });
  server.prependListener("request", record);
  const times = [];
  for (let round = 0; round < session.timing.rounds; round++) times.push(await visit(session.browser, url));
  server.off("request", record);

  const files = [...paths]
    .map((path) => [path, gzipSync(readFileSync(join(root, "dist", path))).length / 1000])
    .sort(([, a], [, b]) => b - a);
  const total = files.reduce((sum, [, size]) => sum + size, 0);
  times.sort((a, b) => a - b);
  return [
    table(
      ["First load", "kB gzipped"],
      [...files, ["**Total**", total]].map(([path, size]) => [path, figure(size)]),
    ),
    `First trained frame: ${figure(times[times.length >> 1])} ms after navigation starts ` +
      `(median of ${times.length} uncached visits; best ${figure(times[0])} ms).`,
  ].join("\n\n");
}
