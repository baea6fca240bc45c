// What suites share: one Chromium, the page that holds the engine and its peers, and the built site.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { serve } from "../../js/server.js";
import { ensureChromium } from "../../scripts/lib/browsers.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { buildSite } from "../../scripts/lib/site.mjs";

export class Session {
  #arena;
  #site;

  static async start({ quick = false }) {
    return new Session(await chromium.launch({ executablePath: ensureChromium() }), quick);
  }

  constructor(browser, quick) {
    this.browser = browser;
    this.quick = quick;
    /** Each figure is the best of this many rounds of this length. */
    this.timing = quick ? { rounds: 1, roundMs: 20 } : { rounds: 5, roundMs: 200 };
  }

  /** Builds and serves the real site. Resolves to `{ url, server }`. */
  site() {
    if (!this.#site) {
      buildSite({ quick: this.quick });
      this.#site = serve();
    }
    return this.#site;
  }

  /** Calls an export of browser/arena.js in a new page, so that no workload inherits another's state. */
  async call(name, ...args) {
    this.#arena ??= serveArena();
    const page = await this.browser.newPage();
    try {
      await page.goto((await this.#arena).url);
      return await page.evaluate(([name, args]) => globalThis.arena[name](...args), [name, args]);
    } finally {
      await page.close();
    }
  }

  async close() {
    await this.browser.close();
    for (const served of await Promise.allSettled([this.#arena, this.#site])) served.value?.close();
  }
}

async function serveArena() {
  const folder = join(root, "bench/node_modules/.arena");
  await build({
    configFile: false,
    root: join(root, "bench/browser"),
    logLevel: "error",
    worker: { format: "es" },
    build: { outDir: folder, emptyOutDir: true, minify: false },
  });
  return serve({ folder });
}
