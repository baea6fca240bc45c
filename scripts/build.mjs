// npm run build [-- --quick]

import { announce, options } from "./lib/run.mjs";
import { buildSite } from "./lib/site.mjs";

buildSite(options({ quick: { type: "boolean" } }).values);
announce("The site is in dist/");
