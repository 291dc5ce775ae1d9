import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { EXIT, Failure } from "../../model/failure.js";
import type { ReportFormat } from "../../model/report-stamp.js";
import { slugOf } from "../../model/wording.js";
import { openProject, type Project } from "../../project/project.js";
import { reportHeadline } from "../../report/draw/summary.js";
import { checkReport, exportReport } from "../../report/export.js";
import { writeReport } from "../../report/report-file.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say, shownPath } from "../terminal.js";

interface Options {
  readonly out?: string;
  readonly format?: ReportFormat;
  readonly base?: string;
  readonly feature?: string;
  readonly check?: string;
}

async function check(project: Project, file: string): Promise<Outcome> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Failure("usage", `There is no file ${file}.`);
  const differences = await checkReport(project, readFileSync(file, "utf8"));
  const matches = differences.length === 0;
  return {
    exit: matches ? EXIT.success : EXIT.conflict,
    data: { matches, differences },
    print: () =>
      say(
        matches
          ? "The report matches the repository."
          : `The report does not match the repository. ${differences.join(" ")}`,
      ),
  };
}

export default async function run({ directory, args: [task], options }: Invocation<Options>): Promise<Outcome> {
  const { feature, base, out } = options;
  const project = openProject(directory);
  if (options.check !== undefined) return check(project, resolve(directory, options.check));
  if (task === undefined ? feature === undefined && base === undefined : feature !== undefined) {
    throw new Failure("usage", "Say what to export: a task, --feature NAME, or --base REF for the whole branch.");
  }
  const format = options.format ?? (out?.endsWith(".md") ? "md" : out?.endsWith(".json") ? "json" : "html");
  const { dossier, content } = await exportReport(project, { task, feature, base }, format);
  if (out === "-") return { data: {}, printsDocument: true, print: () => process.stdout.write(content) };

  const only = dossier.kind === "task" ? dossier.tasks[0] : undefined;
  const name = only?.task.id ?? (feature === undefined ? "branch" : `feature-${slugOf(feature, "-")}`);
  const path = writeReport(project.folder, out && resolve(directory, out), `${name}.${format}`, content);
  const { ready, headline } = reportHeadline(dossier);
  return {
    data: { task: only?.task.id, tasks: dossier.tasks.map((one) => one.task.id), ready, format, out: path },
    print: () => say(`${headline}. Exported ${name}: `, paint("bold", shownPath(path))),
  };
}
