// Playwright's global set-up. The site is served under a sub-path, to prove that it works under any.

import { serve } from "../../../js/server.js";
import { delayDownloads } from "./delays.mjs";

export default async function serveForTests() {
  if (process.env.SPIRAL_URL) return undefined;
  const { url, server, close } = await serve({ base: "/some/class/" });
  delayDownloads(server);
  // Playwright's workers start after this, and read the configuration anew.
  process.env.SPIRAL_URL = url;
  return close;
}
