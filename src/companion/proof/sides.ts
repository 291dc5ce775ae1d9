// Splits a branch's changes into its tests and its code, and mixes the two for each tree of the experiment.
import type { BranchFacts } from "../../gate/case/facts.js";
import { type Change, textsOf } from "../../model/change.js";
import { baseName, isDocument, PLANE, type RepoPath, resolvePath } from "../../model/paths.js";
import { isTaskRunnerFile, isTestFile, isTestSetting } from "../../validate/file-roles.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import { mixManifest } from "./mixed-manifests.js";

export type Age = "old" | "new";

/** One of the four trees: "old" is the target's, and "new" the branch's. */
export interface Mix {
  readonly code: Age;
  readonly tests: Age;
}

export interface Sides {
  /** A manifest that holds both, such as package.json, is in both lists. */
  readonly tests: readonly Change[];
  readonly code: readonly Change[];
}

/** What a file is in a mixed tree, where that is not as the branch has it. */
export type Replacement = "old" | "absent" | { readonly text: string };

const INTERPRETER = /^(?:node|tsx|deno|bun|python[\d.]*|ruby|perl|php|(?:ba|z|da)?sh|-.*|\w+=.*)$/;
const PRODUCT_FOLDER = /(?:^|\/)(?:src|lib|app|cmd)\//;
/** `test-vectors.js` and `ab-test.js` are tests to some runners, and code in other projects. */
const POSSIBLE_TEST = /(?:^|\/)test-[^/]+$|-(?:test|spec)s?\.\w+$/;

/** The files that a command line starts as programs, as in `node check.js` or `./run-tests`. */
function programsOf(line: string, folder: string): string[] {
  const commands = line.split(/[;&|\n]+/).map((command) => command.trim().split(/[\s"']+/));
  const programs = commands.flatMap((words) => words.find((word) => !INTERPRETER.test(word)) ?? []);
  return programs.flatMap((program) => resolvePath(folder, program) ?? []);
}

/** Tells the scripts that run the tests. */
function testScriptTest({ packages, basePackages }: BranchFacts, commands: readonly string[]) {
  const ofPackages = [...packages, ...basePackages].map(({ folder, scripts }) => ({
    folder,
    line: scripts.get("test") ?? "",
  }));
  const lines = [...commands.map((line) => ({ folder: "", line })), ...ofPackages];
  const programs = new Set(lines.flatMap(({ folder, line }) => programsOf(line, folder)));
  const usesTaskRunner = lines.some(({ line }) => /\b(?:make|just)\b/.test(line));
  return (path: string): boolean =>
    (programs.has(path) && !PRODUCT_FOLDER.test(path)) || (usesTaskRunner && isTaskRunnerFile(path));
}

/** `resultFiles` are the files that the ordinary run had tests in. */
export function testSideTest(branch: BranchFacts, commands: readonly string[], resultFiles: ReadonlySet<string>) {
  const isListed = anyPathTest(branch.policy.testFiles);
  const isTestScript = testScriptTest(branch, commands);
  const usesSuchNames = [...resultFiles].some((file) => POSSIBLE_TEST.test(file));
  function isRunAsTest(path: RepoPath): boolean {
    const isDeleted = !branch.tree.has(path);
    return POSSIBLE_TEST.test(path) && (resultFiles.has(path) || (isDeleted && usesSuchNames));
  }
  return (path: RepoPath): boolean => isTestFile(path) || isListed(path) || isTestScript(path) || isRunAsTest(path);
}

/** A manifest with one side's settings for tests, and all else from the other side. */
function mixedText({ path, before, after, content }: Change, code: Age): string | undefined {
  const texts = textsOf(content);
  if (!texts || !before || !after) return undefined;
  if (code === "new") return mixManifest(baseName(path), texts.after, texts.before);
  return mixManifest(baseName(path), texts.before, texts.after);
}

export function splitSides({ changes }: BranchFacts, isTestSide: (path: RepoPath) => boolean): Sides {
  const changed = changes.filter(({ before, after }) => before !== after);
  const isTest = (change: Change): boolean => isTestSide(change.path) || isTestSetting(change);
  return {
    tests: changed.filter((change) => isTest(change) || mixedText(change, "new") !== undefined),
    code: changed.filter((change) => !isTest(change)),
  };
}

/** Whether the branch changes more than tests, documents and the plane. */
export const changesCode = ({ code }: Sides): boolean =>
  code.some(({ path }) => !isDocument(path) && !path.startsWith(`${PLANE}/`));

export function replacementsFor(sides: Sides, mix: Mix): Map<RepoPath, Replacement> {
  const replacements = new Map<RepoPath, Replacement>();
  const inCode = new Set(sides.code);
  const oldTests = mix.tests === "old" ? sides.tests.filter((change) => !inCode.has(change)) : [];
  const oldCode = mix.code === "old" ? sides.code : [];
  for (const { path, before } of [...oldTests, ...oldCode]) replacements.set(path, before ? "old" : "absent");
  if (mix.code === mix.tests) return replacements;
  for (const change of sides.code) {
    const text = mixedText(change, mix.code);
    if (text !== undefined) replacements.set(change.path, { text });
  }
  return replacements;
}
