// npm runs this before it packs the package, and when another project installs it from git. It also
// runs it after a plain `npm install` in the checkout, which should not set off a build.

import { root } from "./lib/run.mjs";
import { buildSite } from "./lib/site.mjs";

const { INIT_CWD, npm_command } = process.env;
const packing = npm_command === "pack" || npm_command === "publish";
if (packing || INIT_CWD !== root) buildSite();
