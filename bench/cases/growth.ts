// What is timed on the odd shapes.
import { join } from "node:path";
import type { Case } from "../case.js";
import { ai, docs } from "../commands.js";
import { EXPORT_STARTED, MERGE } from "./quick.js";
import { COLD_BUILD, COLD_LINT } from "./reader.js";

export const PAGE_CASES: readonly Case[] = [COLD_BUILD, COLD_LINT];

export const CODE_SECTION: Case = {
  ...COLD_BUILD,
  name: "code-section",
  output: ({ site }) => ["code.html", "code", "folders"].map((name) => join(site, name)),
};

export const TASK_CASES: readonly Case[] = [EXPORT_STARTED, MERGE];

export const BRANCH_CASES: readonly Case[] = [
  {
    ...EXPORT_STARTED,
    name: "export-branch",
    commands: (space) => [docs(space, "export", "--base", "main", "--out", space.report)],
  },
  { name: "merge-branch", commands: (space) => [ai(space, "merge", "--base", "main")] },
];
