// `docs export`: writes a report, or checks one that was written earlier.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { EXIT, Failure } from "../../model/failure.js";
import { openProject, type Project } from "../../project/project.js";
import { reportHeadline } from "../../report/draw/summary.js";
import { checkReport, exportReport, formatOfFile } from "../../report/export.js";
import { featureReportName, writeReport } from "../../report/report-file.js";
import { documentOutcome, type Outcome } from "../command.js";
import { paint, say, shownPath } from "../terminal.js";
import type { Call } from "./commands.js";

async function check(project: Project, file: string): Promise<Outcome> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Failure("usage", `There is no file ${file}.`);
  const differences = await checkReport(project, readFileSync(file, "utf8"));
  const matches = differences.length === 0;
  return {
    exit: matches ? EXIT.success : EXIT.conflict,
    data: { matches, differences },
    print() {
      if (matches) say("The report matches the repository.");
      else say(`The report does not match the repository. ${differences.join(" ")}`);
    },
  };
}

export async function runExport({ directory, args: [task], options }: Call<"export">): Promise<Outcome> {
  const { feature, base, out } = options;
  const project = openProject(directory);
  if (options.check !== undefined) return check(project, resolve(directory, options.check));
  const namesNothing = task === undefined && feature === undefined && base === undefined;
  const namesBoth = task !== undefined && feature !== undefined;
  if (namesNothing || namesBoth)
    throw new Failure("usage", "Say what to export: a task, --feature NAME, or --base REF for the whole branch.");
  const format = options.format ?? formatOfFile(out);
  const { dossier, content } = await exportReport(project, { task, feature, base }, format);
  if (out === "-") return documentOutcome(content);

  const taskIds = dossier.tasks.map((one) => one.task.id);
  const onlyTask = dossier.kind === "task" ? taskIds[0] : undefined;
  const groupName = feature === undefined ? "branch" : featureReportName(project.folder, feature);
  const name = onlyTask ?? groupName;
  const path = writeReport(project.folder, out && resolve(directory, out), `${name}.${format}`, content);
  const { ready, headline } = reportHeadline(dossier);
  return {
    data: { task: onlyTask, tasks: taskIds, ready, format, out: path },
    print: () => say(`${headline}. Exported ${name}: `, paint("bold", shownPath(path))),
  };
}
