// Splits a branch's changes into its tests and its code, and mixes the two for each tree of the experiment.

import type { BranchFacts } from "../../gate/case/facts.js";
import { type Change, textsOf } from "../../model/change.js";
import { baseName, isDocument, PLANE, type RepoPath } from "../../model/paths.js";
import { hasTestName, isManifestOrLockfile, isSource, isTestFile, isTestSetting } from "../../validate/file-roles.js";
import { anyPathTest } from "../../validate/path-patterns.js";
import { mixManifest } from "./mixed-manifests.js";
import { testScriptTest } from "./test-scripts.js";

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
  /** New data files among the code that a changed test names. Their absence alone must not make that test fail. */
  readonly testData: ReadonlySet<RepoPath>;
}

/** What a file is in a mixed tree, where that is not as the branch has it. */
export type Replacement = "old" | "absent" | { readonly text: string };

/** `test-vectors.js` and `ab-test.js` are tests to some runners, and code in other projects. */
const POSSIBLE_TEST = /(?:^|\/)test-[^/]+$|-(?:test|spec)s?\.\w+$/;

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

function findTestData(tests: readonly Change[], code: readonly Change[]): Set<RepoPath> {
  const texts = tests.map(({ content }) => textsOf(content)?.after ?? "");
  const words = new Set(texts.flatMap((text) => text.match(/[\w.-]+/g) ?? []));
  const added = code.filter(({ path, before }) => !before && !isSource(path) && !isManifestOrLockfile(path));
  return new Set(added.map(({ path }) => path).filter((path) => words.has(baseName(path))));
}

export function splitSides({ changes }: BranchFacts, isTestSide: (path: RepoPath) => boolean): Sides {
  const changed = changes.filter(({ before, after }) => before !== after);
  const isTest = (change: Change): boolean => isTestSide(change.path) || isTestSetting(change);
  const tests = changed.filter((change) => isTest(change) || mixedText(change, "new") !== undefined);
  const code = changed.filter((change) => !isTest(change));
  return { tests, code, testData: findTestData(tests, code) };
}

/** A new test file leaves the old tests as they were. Any other change among the tests may not. */
export const mayBendTests = ({ path, before }: Change): boolean => before !== "" || !hasTestName(path);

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
  for (const path of sides.testData) replacements.delete(path);
  for (const change of sides.code) {
    const text = mixedText(change, mix.code);
    if (text !== undefined) replacements.set(change.path, { text });
  }
  return replacements;
}
