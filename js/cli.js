#!/usr/bin/env node
import { readOptions, serveLab } from "./command.js";

await serveLab(readOptions("spiral-lab"));
