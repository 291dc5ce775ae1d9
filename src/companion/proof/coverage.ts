// Finds which of the lines that a branch adds were run, from the coverage files that its commands wrote.

import { extname, isAbsolute, join } from "node:path";
import type { BranchFacts } from "../../gate/case/facts.js";
import type { Change } from "../../model/change.js";
import { childPath, foldersAround, resolvePath } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import type { Coverage } from "../../model/proof.js";
import { listSome } from "../../model/wording.js";
import { type CoveredFile, parseCoverage } from "../../parse/results/coverage.js";
import { pathWithin } from "../../repo/files.js";
import { firstLineOf, readWritten } from "./written-files.js";

const USUAL_FILES = [
  "coverage/lcov.info",
  "lcov.info",
  "coverage.lcov",
  "coverage/cobertura-coverage.xml",
  "coverage/coverage.xml",
  "coverage.xml",
  "cobertura.xml",
];

export function coveragePatterns({ policy, packages }: BranchFacts): string[] {
  const folders = unique(["", ...packages.map(({ folder }) => folder)]);
  return [...folders.flatMap((folder) => USUAL_FILES.map((file) => childPath(folder, file))), ...policy.coverageFiles];
}

function addedLines({ content }: Change): number[] {
  const added: number[] = [];
  for (const { newStart, lines } of content.kind === "text" ? content.hunks : []) {
    const kept = lines.filter((line) => line.startsWith("+") || line.startsWith(" "));
    for (const [offset, line] of kept.entries()) if (line.startsWith("+")) added.push(newStart + offset);
  }
  return added;
}

/** A relative path starts where the tool ran, which is the report's folder or one above it. */
function locate({ paths }: CoveredFile, report: string, root: string, { tree }: BranchFacts): string | undefined {
  const folders = foldersAround(report);
  const candidates = paths.flatMap((path) => {
    if (isAbsolute(path)) return pathWithin(root, path) ?? [];
    return folders.flatMap((folder) => resolvePath(folder, path.replaceAll("\\", "/")) ?? []);
  });
  return candidates.find((path) => tree.has(path));
}

/** `reports` lie below `root`, and `code` are the branch's changes that are not tests. */
export function readCoverage(
  root: string,
  reports: readonly string[],
  branch: BranchFacts,
  code: readonly Change[],
): { coverage?: Coverage; faults: string[] } {
  const faults: string[] = [];
  /** By file and line, whether any report says that it ran. */
  const measured = new Map<string, Map<number, boolean>>();
  for (const report of reports) {
    try {
      for (const file of parseCoverage(readWritten(join(root, report)))) {
        const path = locate(file, report, root, branch);
        if (path === undefined) continue;
        const lines = measured.get(path) ?? new Map<number, boolean>();
        for (const { line, ran } of file.lines) lines.set(line, ran || lines.get(line) === true);
        measured.set(path, lines);
      }
    } catch (error) {
      faults.push(`${report} could not be read. ${firstLineOf(error)}`);
    }
  }
  if (measured.size === 0 && faults.length === 0 && reports.length > 0)
    faults.push(`No file of the project is in ${listSome(reports, 3)}.`);
  if (measured.size === 0) return { faults };

  const languages = new Set([...measured.keys()].map((path) => extname(path)));
  const files: Coverage["files"] = [];
  const unmeasured: string[] = [];
  for (const change of code) {
    const { path } = change;
    const added = addedLines(change);
    const lines = measured.get(path);
    if (added.length === 0) continue;
    if (lines) {
      const missed = added.filter((line) => lines.get(line) === false);
      files.push({ path, ran: added.filter((line) => lines.get(line)).length, missed });
    } else if (languages.has(extname(path))) unmeasured.push(path);
  }
  return { coverage: { files, unmeasured }, faults };
}
