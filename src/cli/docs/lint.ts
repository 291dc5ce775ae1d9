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
import type { Invocation, Outcome } from "../command.js";
import { complain, paint, progress, say, sayJson } from "../terminal.js";
import { printFindings } from "./print-findings.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

interface Options {
  readonly cache: boolean;
  readonly format?: string;
  readonly explain?: string;
  readonly strict?: boolean;
  readonly since?: string;
}

function explain(typed: string): Outcome {
  const code = typed.toLowerCase();
  if (!isCode(code))
    throw new Failure(
      "usage",
      `There is no rule "${typed}".`,
      suggest(code, Object.keys(RULES), `The rules are: ${Object.keys(RULES).join(", ")}.`),
    );
  const { severity, summary, help } = RULES[code];
  return {
    data: { code, severity, summary, help },
    print() {
      say(paint("bold", code), ` (${severity})`);
      for (const line of [summary, help]) say(line);
    },
  };
}

/** Tells whether a file is one of those named, or lies below one. */
function pathFilter(root: string, directory: string, typed: readonly string[]): (file: string) => boolean {
  const paths = typed.map((name) => {
    const absolute = resolve(directory, name);
    const path = existsSync(absolute) ? pathWithin(root, realpathSync.native(absolute)) : undefined;
    if (path === undefined) throw new Failure("usage", `There is no file or folder "${name}" in this repository.`);
    return path;
  });
  return (file) => paths.length === 0 || paths.some((path) => !path || file === path || file.startsWith(`${path}/`));
}

async function findAll(directory: string, paths: readonly string[], { cache, since }: Options) {
  const project = openProject(directory);
  const isWanted = pathFilter(project.folder, directory, paths);
  const loaded = await inspect(project, { cache, progress });
  const { model } = loaded;
  const found =
    since === undefined
      ? model.diagnostics
      : await (await import("../../reader/since.js")).introducedSince(project.folder, loaded, since);
  const diagnostics = found.filter(({ file }) => isWanted(file));
  const older = model.diagnostics.filter(({ file }) => isWanted(file)).length - diagnostics.length;
  const scope = paths.length > 0 ? ` in ${count(paths.length, "path")}` : "";
  const news = since === undefined ? "" : ` new since ${since}, and ${older} older not shown`;
  return {
    diagnostics,
    counts: { ...modelCounts(model), older: since === undefined ? undefined : older },
    summary: `Checked ${contentsPhrase(model)}: ${findingsPhrase({ diagnostics })}${scope}${news}.`,
  };
}

export default async function run({ directory, args, options }: Invocation<Options>): Promise<Outcome> {
  if (options.explain !== undefined) return explain(options.explain);
  const { folder: root } = findRoot(directory);
  const { diagnostics, counts, summary } = await findAll(directory, args, options).catch((error) => {
    if (!(error instanceof InvalidConfig)) throw error;
    return {
      diagnostics: error.diagnostics,
      counts: undefined,
      summary: "Nothing was checked: the configuration is not valid.",
    };
  });
  const { errors, warnings } = countSeverities(diagnostics);
  const exit = !counts ? EXIT.usage : errors > 0 || (options.strict && warnings > 0) ? EXIT.refused : EXIT.success;
  const data = { ...counts, errors, warnings, diagnostics };
  const forge = FORGE_FORMATS[options.format ?? ""];
  // A forge names files from the top of the repository, which may lie above the plane.
  const prefix = (forge && (await askGit(root, ["rev-parse", "--show-prefix"]))) || "";
  function print(): void {
    if (options.format === "json") sayJson("lint", data);
    else if (forge) {
      process.stdout.write(
        forge(
          diagnostics.map((one: Diagnostic) => ({ ...one, file: prefix + one.file })),
          packageVersion(),
        ),
      );
      complain(summary);
    } else {
      printFindings(
        diagnostics,
        sourceLines((path) => readRegularFile(root, path)),
      );
      say(summary);
    }
  }
  return { exit, data, print, printsDocument: forge !== undefined };
}
