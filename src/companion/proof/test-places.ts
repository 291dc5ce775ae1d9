// Turns what a runner calls a test's place into a path of the project, so that names agree from tree to tree.

import { isAbsolute, relative, sep } from "node:path";
import type { BranchFacts } from "../../gate/case/facts.js";
import { LIMITS } from "../../model/limits.js";
import { baseName, childPath, resolvePath } from "../../model/paths.js";
import { groupBy, lazy, remember } from "../../model/plain-data.js";
import { redact } from "../../model/redact.js";
import { ROOT_PACKAGE, type TestResult } from "../../model/test-results.js";
import { oneLine, shorten } from "../../model/wording.js";
import type { FindFile } from "../../parse/results/junit.js";
import { machineSecrets } from "../../project/machine.js";

const CLASS_FILE = /\.(?:py|java|kt|scala|groovy|cs|php|rb)$/;

/** The folder that a package's command changes to first. */
export function folderOfCommand(command: string): string {
  const [, quoted, bare] = /^cd (?:["']([^"']+)["']|(\S+)) *&&/.exec(command) ?? [];
  return resolvePath("", quoted ?? bare ?? "") ?? "";
}

export interface TestPlaces {
  /** For the JUnit file of a command that runs in this folder. */
  fileFinder(folder: string): FindFile;
  /** The folder of a Go package. */
  folderOfImport(importPath: string): string;
}

export function testPlaces({ tree, changes, packages }: BranchFacts): TestPlaces {
  const byStem = lazy(() => {
    const paths = new Set([...tree.keys(), ...changes.map(({ path }) => path)]);
    return groupBy(paths, (path) => baseName(path).replace(CLASS_FILE, ""));
  });

  /** A runner's own root is not known, so the name may be the end of a longer path. */
  function find(name: string, folder: string): string | undefined {
    const asPath = name.replaceAll("\\", "/").replace(/^\.\//, "");
    const asClass = asPath.replaceAll(".", "/");
    const endsIn = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);
    const named = (stem: string) => byStem().get(baseName(stem).replace(CLASS_FILE, "")) ?? [];
    const files = named(asPath).filter((path) => endsIn(path, asPath) && /[./]/.test(asPath));
    const classes = named(asClass).filter(
      (path) => CLASS_FILE.test(path) && endsIn(path.replace(CLASS_FILE, ""), asClass),
    );
    const found = [...files, ...classes].sort((one, other) => one.length - other.length);
    return found.find((path) => folder && path.startsWith(`${folder}/`)) ?? found[0];
  }

  const modules = packages.filter(({ ecosystem }) => ecosystem === "go");
  function folderOfImport(importPath: string): string {
    const holders = modules.filter(({ name }) => `${importPath}/`.startsWith(`${name}/`));
    const [innermost] = holders.sort((one, other) => other.name.length - one.name.length);
    if (!innermost) return importPath;
    const inner = importPath.slice(innermost.name.length + 1);
    return (inner ? childPath(innermost.folder, inner) : innermost.folder) || ROOT_PACKAGE;
  }

  return { fileFinder: (folder) => remember((name) => (isAbsolute(name) ? name : find(name, folder))), folderOfImport };
}

/** `root` is where the tests ran. A title may hold that path too. */
export function fromRoot(root: string, { file, titles, outcome }: TestResult): TestResult {
  function tidy(title: string): string {
    const whole = oneLine(title.replaceAll(root, "."));
    if (whole.length <= LIMITS.testTitleCharacters) return whole;
    // Half of a secret would not be known for one later.
    return shorten(redact(whole, machineSecrets(root)), LIMITS.testTitleCharacters);
  }
  const path = isAbsolute(file) ? relative(root, file).replaceAll(sep, "/") : file;
  return { file: path, titles: titles.map(tidy), outcome };
}
