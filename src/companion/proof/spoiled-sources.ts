// A control: tests that still pass when the copy's sources cannot be loaded are loading the code from somewhere else.
import type { BranchFacts } from "../../gate/case/facts.js";
import type { RepoPath } from "../../model/paths.js";
import { packagesAround } from "../../validate/code/affected.js";
import { isSource } from "../../validate/file-roles.js";
import type { Replacement, Sides } from "./sides.js";

/** It is a syntax error in every language that `isSource` knows. A missing file would only be looked for elsewhere. */
const SPOILED = { text: "<?php )]} casefile spoiled this file in its own copy, to see whether the tests load it\n" };
const SETTING = /\.(?:config|setup|workspace)\.|(?:^|\/)conftest\.py$/;

/** Every source of the packages whose code the branch changes. */
export function spoiledSources(
  { tree, packages }: BranchFacts,
  { code }: Sides,
  isTestSide: (path: RepoPath) => boolean,
): [RepoPath, Replacement][] {
  const homeOf = (path: string): string => packagesAround(packages, path)[0]?.folder ?? "";
  const homes = new Set(code.filter(({ path }) => isSource(path)).map(({ path }) => homeOf(path)));
  const sources = [...tree.keys()].filter((path) => isSource(path) && !isTestSide(path) && !SETTING.test(path));
  return sources.filter((path) => homes.has(homeOf(path))).map((path) => [path, SPOILED]);
}
