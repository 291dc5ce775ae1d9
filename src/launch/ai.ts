#!/usr/bin/env node
import { createRequire } from "node:module";
import { launch } from "./command.js";

if (process.argv.slice(2).join(" ") === "hook before") createRequire(import.meta.url)("./hook.cjs");
else void launch("ai");
