// npm start [-- --port N]

import { readOptions, serveLab } from "../js/command.js";
import { buildSite } from "./lib/site.mjs";

// A mistyped option is refused before the build, not after it.
const options = readOptions("npm start --");
buildSite();
await serveLab(options);
