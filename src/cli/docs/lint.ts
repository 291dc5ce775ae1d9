// `docs lint`.
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { countSeverities, type Diagnostic } from "../../model/diagnostic.js";
import { EXIT, Failure } from "../../model/failure.js";
import { isCode, RULES } from "../../model/rules.js";
import { count, suggest } from "../../model/wording.js";
import { InvalidConfig } from "../../parse/config-layers.js";
import { openProject } from "../../project/project.js";
import { inspect } from "../../reader/lint.js";
import { sourceLines } from "../../reader/source-lines.js";
import { FORGE_FORMATS } from "../../render/lint-formats.js";
import { pathWithin, readRegularFile } from "../../repo/files.js";
import { askGit } from "../../repo/git.js";
import { packageVersion } from "../../repo/package-files.js";
import { findRoot } from "../../repo/root.js";
import type { Outcome } from "../command.js";
import { complain, paint, progress, say, sayJson } from "../terminal.js";
import type { Call } from "./commands.js";
import { printFindings } from "./print-findings.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

interface LintResult {
  readonly diagnostics: readonly Diagnostic[];
  /** Absent if nothing was checked, because the configuration is not valid. */
  readonly counts?: object;
  readonly summary: string;
}

function explain(typed: string): Outcome {
  const code = typed.toLowerCase();
  if (!isCode(code)) {
    const codes = Object.keys(RULES);
    const fix = suggest(code, codes, `The rules are: ${codes.join(", ")}.`);
    throw new Failure("usage", `There is no rule "${typed}".`, fix);
  }
  const { severity, summary, help } = RULES[code];
  return {
    data: { code, severity, summary, help },
    print() {
      say(paint("bold", code), ` (${severity})`);
      say(summary);
      say(help);
    },
  };
}

/** Tells whether a finding is in one of the named files, or below one of the named folders. */
function pathFilter(root: string, directory: string, typed: readonly string[]): (finding: Diagnostic) => boolean {
  const paths = typed.map((name) => {
    const absolute = resolve(directory, name);
    const path = existsSync(absolute) ? pathWithin(root, realpathSync.native(absolute)) : undefined;
    if (path === undefined) throw new Failure("usage", `There is no file or folder "${name}" in this repository.`);
    return path;
  });
  const namesRoot = paths.some((path) => path === "");
  if (paths.length === 0 || namesRoot) return () => true;
  return ({ file }) => paths.some((path) => file === path || file.startsWith(`${path}/`));
}

async function lintPaths({ directory, args: [paths], options: { cache, since } }: Call<"lint">): Promise<LintResult> {
  const project = openProject(directory);
  const isWanted = pathFilter(project.folder, directory, paths);
  const loaded = await inspect(project, { cache, progress });
  const { model } = loaded;
  const wanted = model.diagnostics.filter(isWanted);
  const scope = paths.length > 0 ? ` in ${count(paths.length, "path")}` : "";
  const checked = (diagnostics: readonly Diagnostic[]): string =>
    `Checked ${contentsPhrase(model)}: ${findingsPhrase({ diagnostics })}${scope}`;
  if (since === undefined) return { diagnostics: wanted, counts: modelCounts(model), summary: `${checked(wanted)}.` };

  const { introducedSince } = await import("../../reader/since.js");
  const introduced = (await introducedSince(project.folder, loaded, since)).filter(isWanted);
  const older = wanted.length - introduced.length;
  return {
    diagnostics: introduced,
    counts: { ...modelCounts(model), older },
    summary: `${checked(introduced)} new since ${since}, and ${older} older not shown.`,
  };
}

/** The faults of a configuration are printed as any other findings are. */
function reportInvalidConfig(error: unknown): LintResult {
  if (!(error instanceof InvalidConfig)) throw error;
  return { diagnostics: error.diagnostics, summary: "Nothing was checked: the configuration is not valid." };
}

function exitCodeOf({ diagnostics, counts }: LintResult, strict: boolean): number {
  if (!counts) return EXIT.usage;
  const { errors, warnings } = countSeverities(diagnostics);
  return errors > 0 || (strict && warnings > 0) ? EXIT.refused : EXIT.success;
}

/** A forge names files from the top of the git repository, which may lie above the plane. */
async function withForgePaths(root: string, diagnostics: readonly Diagnostic[]) {
  const prefix = (await askGit(root, ["rev-parse", "--show-prefix"])) ?? "";
  return diagnostics.map((finding) => ({ ...finding, file: prefix + finding.file }));
}

export async function runLint(call: Call<"lint">): Promise<Outcome> {
  const { directory, options } = call;
  if (options.explain !== undefined) return explain(options.explain);
  const { folder: root } = findRoot(directory);
  const result = await lintPaths(call).catch(reportInvalidConfig);
  const { diagnostics, counts, summary } = result;
  const exit = exitCodeOf(result, options.strict);
  const data = { ...counts, ...countSeverities(diagnostics), diagnostics };
  if (options.format === "json") return { exit, data, print: () => sayJson("lint", data) };

  const formatForForge = FORGE_FORMATS[options.format];
  if (formatForForge) {
    const findings = await withForgePaths(root, diagnostics);
    return {
      exit,
      data,
      printsDocument: true,
      print() {
        process.stdout.write(formatForForge(findings, packageVersion()));
        complain(summary);
      },
    };
  }
  return {
    exit,
    data,
    print() {
      const lineOf = sourceLines((path) => readRegularFile(root, path));
      printFindings(diagnostics, lineOf);
      say(summary);
    },
  };
}
