// Stops an edit outside the scope of every active task. It runs before each edit, so it has a small bundle of its own.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isOurOutput, isTaskRecord } from "../../gate/bookkeeping.js";
import { PLANE_CONFIG, type RepoPath } from "../../model/paths.js";
import { LOG_FILE, TASKS_FOLDER } from "../../model/task-folder.js";
import { Fields } from "../../parse/fields.js";
import { parseYaml } from "../../parse/yaml.js";
import { listFolder, readRegularFile } from "../../repo/files.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import { readScope } from "../../validate/scope.js";
import { readEdits } from "./edits.js";

const BLOCKS = 2;
const fieldsOf = (text: string): Fields => new Fields(parseYaml(text).value);
const textOf = (root: string, path: string): string => readRegularFile(root, path as RepoPath)?.toString() ?? "";

/** By the contract that the log last pinned, so that editing task.yaml widens nothing. */
function activeScopes(root: string) {
  return listFolder(join(root, TASKS_FOLDER, "active")).flatMap(({ name: id }) => {
    const lines = textOf(root, `${TASKS_FOLDER}/active/${id}/${LOG_FILE}`).split("\n");
    const pinned = lines.findLast((line) => /"type":"(?:started|amended)"/.test(line));
    if (!pinned) return [];
    const terms = fieldsOf(JSON.parse(pinned).text);
    const [targets, forbidden] = [terms.texts("target_files"), terms.texts("forbidden_files")];
    return { id, targets, scope: readScope({ targets, forbidden, isolation: terms.word("isolation_strategy") }) };
  });
}

function objections(root: string, paths: readonly RepoPath[]): string[] {
  const tasks = activeScopes(root);
  const [first] = tasks;
  if (!first) return [];
  const permissions = (path: string): string[] => tasks.map(({ scope }) => scope.permission(path));
  const needsNoTask = (path: string): boolean =>
    anyPathTest(fieldsOf(textOf(root, PLANE_CONFIG)).part("gate").texts("unaccounted_paths"))(path);
  return paths
    .filter((path) => !isTaskRecord(path) && !isOurOutput(path) && !permissions(path).includes("allowed"))
    .flatMap((path) => {
      const barring = tasks[permissions(path).indexOf("forbidden")];
      if (barring) return `${JSON.stringify(path)} is forbidden by the contract of ${barring.id}.`;
      if (needsNoTask(path)) return [];
      const whose = tasks.length > 1 ? "every active task" : `${first.id} (${first.targets.join(", ")})`;
      return `${JSON.stringify(path)} is outside the scope of ${whose}. If it must change: ai task amend ${first.id} --target PATTERN --reason TEXT`;
    });
}

export function run(): void {
  try {
    const { edits, wantsJson } = readEdits(readFileSync(0, "utf8"));
    const reason = [...edits].flatMap(([root, paths]) => objections(root, paths)).join("\n");
    if (!reason) return;
    if (wantsJson)
      process.stdout.write(`${JSON.stringify({ permissionDecision: "deny", permissionDecisionReason: reason })}\n`);
    else {
      process.stderr.write(`${reason}\n`);
      process.exitCode = BLOCKS;
    }
  } catch (error) {
    // The gate has the last word. A hook that cannot tell lets the edit through, and says so.
    process.stderr.write(`The scope could not be checked: ${(error as Error).message}\n`);
    process.exitCode = 1;
  }
}
