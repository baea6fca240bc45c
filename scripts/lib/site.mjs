import { announce, tool } from "./run.mjs";
import { buildWasm } from "./wasm.mjs";

/**
 * Builds the static site in dist/, and all that it needs.
 * @param {{ quick?: boolean }} [options]
 */
export function buildSite(options) {
  buildWasm(options);
  announce("Building the page");
  tool("vite", ["build", "--logLevel", "warn"]);
}
