import { expect, test } from "vitest";
import { importFaults } from "../../scripts/import-rules.js";

test.each([
  ["src/reader/build.ts", 'import { writeFile } from "../companion/disk/write.js";', "reader may not import companion"],
  ["src/cli/docs/build.ts", 'await import("../../companion/open.js");', "cli/docs may not import companion"],
  ["src/cli/program.ts", 'import "./ai/init.js";', "cli may not import cli/ai"],
  ["src/index.ts", 'export * from "./companion/open.js";', "index.ts may not import companion"],
  ["src/model/log.ts", 'import type { Log } from "../parse/log.js";', "model may not import parse"],
  ["src/model/log.ts", 'import { help } from "../elsewhere/help.js";', "model may not import elsewhere"],
  ["src/search/query.ts", 'import { view } from "../graph/view.js";', "search may not import graph"],
  ["theme/scripts/site.ts", 'import { parseYaml } from "../../src/parse/yaml.js";', "theme may not import parse"],
  ["src/model/paths.ts", 'import { readFileSync } from "node:fs";', "pure code"],
  ["src/model/paths.ts", 'import { homedir } from "os";', "pure code"],
  ["src/render/router.ts", 'import { realPath } from "../repo/files.js";', "pure code"],
  ["src/gate/checks/run.ts", 'import { readCode } from "../facts/code.js";', "pure code"],
  ["src/reader/lint.ts", 'import {\n  readFileSync,\n  rmSync as remove,\n} from "node:fs";', "grant to use rmSync"],
  ["src/reader/lint.ts", 'import fs from "node:fs";', "grant to use *"],
  ["src/reader/lint.ts", 'import fs, { statSync } from "fs";', "grant to use *"],
  ["src/reader/lint.ts", 'const fs = await import("node:fs/promises");', "grant to use *"],
  ["src/reader/lint.ts", 'import {\n  // Why.\n  writeFile,\n} from "../companion/disk/write.js";', "may not import"],
  ["src/reader/lint.ts", 'await import(/* why */ "node:fs");', "grant to use *"],
  ["src/reader/lint.ts", "await import(name);", "whose name is computed"],
  ["src/reader/lint.ts", 'export { rmSync } from "node:fs";', "grant to use rmSync"],
  ["src/model/paths.ts", 'import { createRequire } from "node:module";', "grant to use createRequire"],
  ["src/reader/cache.ts", 'import { changeWithGit } from "../repo/git.js";', "grant to use changeWithGit"],
  ["src/project/units.ts", 'import { spawn } from "node:child_process";', "grant to use spawn"],
  ["src/report/export.ts", 'import { replaceFile } from "../repo/replace-file.js";', "grant to use replaceFile"],
  ["src/gate/facts/code.ts", 'import { changeWithGit, git } from "../../repo/git.js";', "grant to use changeWithGit"],
])("%s may not say %s", (path, text, fault) => {
  expect(importFaults(path, text)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ["src/companion/disk/write.ts", 'import { rmSync } from "node:fs";'],
  ["src/cli/ai/commands.ts", 'import { commands } from "../docs/commands.js";'],
  ["src/reader/lint.ts", 'import { type Dirent, readFileSync } from "node:fs";'],
  ["src/reader/cache.ts", 'import { replaceFileInChunks } from "../repo/replace-file.js";'],
  ["src/repo/blobs.ts", 'import type { ChildProcess } from "node:child_process";'],
  ["src/parse/source.ts", 'import { hash } from "node:crypto";'],
])("%s may say %s", (path, text) => {
  expect(importFaults(path, text)).toEqual([]);
});
