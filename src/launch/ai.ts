#!/usr/bin/env node
// The entry of `ai`. The hook runs before every edit, so it skips the large bundle.
import { createRequire } from "node:module";
import { launch } from "./command.js";

if (process.argv.slice(2).join(" ") === "hook before") createRequire(import.meta.url)("./hook.cjs");
else launch("ai");
