// Finds the files that the test commands start, or are set up by.
import { checkedScripts } from "../../gate/case/altered-tests.js";
import type { BranchFacts } from "../../gate/case/facts.js";
import { type RepoPath, resolvePath } from "../../model/paths.js";
import { isTaskRunnerFile } from "../../validate/file-roles.js";
import { folderOfCommand } from "./test-places.js";

const INTERPRETER = /^(?:node|tsx|deno|bun|python[\d.]*|ruby|perl|php|(?:ba|z|da)?sh|-.*|\w+=.*)$/;
const SETTINGS_FLAG = /\b(?:vitest|jest|mocha|ava|pytest|playwright)\b[^;&|]*?\s(?:-c|--config)[= ]["']?([^\s"';&|]+)/g;
const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|app|cmd)\//;
/** How the code is built belongs to the code. */
const BUILD_SCRIPT = /build|compile|generate|bundle/;

/** The programs of a command line, as in `node check.js` or `./run-tests`, and the settings that it gives a runner. */
function filesOf(line: string): string[] {
  const commands = line.split(/[;&|\n]+/).map((command) => command.trim().split(/[\s"']+/));
  const programs = commands.flatMap((words) => words.find((word) => !INTERPRETER.test(word)) ?? []);
  const settings = [...line.matchAll(SETTINGS_FLAG)].map(([, file = ""]) => file);
  return [...programs, ...settings];
}

export function testScriptTest(branch: BranchFacts, commands: readonly string[]): (path: string) => boolean {
  const policy = { ...branch.policy, commands, sensors: [] };
  const ofPackages = [...branch.packages, ...branch.basePackages].flatMap((one) => {
    const scripts = [...checkedScripts(one, policy, [])].filter(([name]) => !BUILD_SCRIPT.test(name));
    return scripts.map(([, line]) => ({ folder: one.folder, line }));
  });
  const lines = [...commands.map((line) => ({ folder: folderOfCommand(line), line })), ...ofPackages];
  const files = new Set(lines.flatMap(({ folder, line }) => filesOf(line).map((file) => resolvePath(folder, file))));
  const usesTaskRunner = lines.some(({ line }) => /\b(?:make|just)\b/.test(line));
  return (path) => {
    if (usesTaskRunner && isTaskRunnerFile(path)) return true;
    return files.has(path as RepoPath) && !PRODUCT_FOLDER.test(path);
  };
}
