// npm run dev [-- --port N]: Vite's server, which reloads the page as you edit it.
// After editing Rust, run `npm run wasm -- --quick` beside it.

import { buildWasm } from "./lib/wasm.mjs";

buildWasm({ quick: true });

// Vite runs in this process and reads the same arguments, so that stopping this script stops it.
await import(new URL("../node_modules/vite/bin/vite.js", import.meta.url).href);
