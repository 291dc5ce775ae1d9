#!/usr/bin/env node
// The entry of `ai`. The hook runs before every edit, so it skips the large bundle and all that loads it.
import { createRequire } from "node:module";

if (process.argv.slice(2).join(" ") === "hook before") createRequire(import.meta.url)("./hook.cjs");
else import("./command.js").then(({ launch }) => launch("ai"));
