import { resolve } from "node:path";
import { isGraphFile } from "../../graph/svg-file.js";
import { Failure } from "../../model/failure.js";
import type { Entry, Model } from "../../model/model.js";
import { count, suggest } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { lint } from "../../reader/lint.js";
import { planSite } from "../../reader/plan-site.js";
import { drawGraph } from "../../render/graph-file.js";
import { pathWithin } from "../../repo/files.js";
import { findTaskFolder } from "../../repo/task-folders.js";
import { writeReport } from "../../report/report-file.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, progress, say, shownPath } from "../terminal.js";

interface Options {
  readonly domain?: string;
  readonly tasks?: boolean;
  readonly all?: boolean;
  readonly out?: string;
  readonly stdout?: boolean;
  readonly cache: boolean;
}

function findEntry({ byId, byPath, tasks }: Model, typed: string, path: Entry["path"] | undefined): Entry {
  const named = byId.get(typed) ?? (path && byPath.get(path));
  const found =
    named || (tasks.some(({ id }) => id.startsWith(typed)) && byPath.get(findTaskFolder(tasks, typed).path));
  if (found) return found;
  throw new Failure(
    "usage",
    `There is no document or task "${typed}".`,
    suggest(typed, byId.keys(), "Give an id or a path."),
  );
}

export default async function run({ directory, args: [typed], options }: Invocation<Options>): Promise<Outcome> {
  const project = openProject(directory);
  const model = await lint(project, { cache: options.cache, progress });
  const { site } = planSite({ model, pageIndexes: new Map(), readListed: () => undefined });
  const focus = typed ? findEntry(model, typed, pathWithin(project.folder, resolve(directory, typed))) : undefined;
  const { svg, ...drawing } = drawGraph(site, { ...options, focus });
  if (options.stdout || options.out === "-")
    return { data: {}, printsDocument: true, print: () => process.stdout.write(svg) };

  const name = `${drawing.of}-graph.svg`;
  const named = options.out ?? (project.hasPlane ? undefined : name);
  const out = writeReport(project.folder, named && resolve(directory, named), name, svg, isGraphFile);
  const { drawn, total, of } = drawing;
  return {
    data: { ...drawing, out },
    print: () => say(`Drew ${drawn < total ? `${drawn} of ` : ""}${count(total, of)}: `, paint("bold", shownPath(out))),
  };
}
