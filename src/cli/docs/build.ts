import { join, resolve } from "node:path";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { build } from "../../reader/build.js";
import { ROUTES } from "../../render/router.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, progress, say, shownPath } from "../terminal.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

export default async function run({
  directory,
  options,
}: Invocation<{ out?: string; cache: boolean; public?: boolean }>): Promise<Outcome> {
  const out = options.out === undefined ? undefined : resolve(directory, options.out);
  const { model, ...result } = await build(openProject(directory), { ...options, out, progress });
  return {
    data: { ...result, ...modelCounts(model) },
    print() {
      const contents = options.public
        ? `${count(result.published, "public document")} of ${model.documents.length}`
        : contentsPhrase(model);
      say(`Built ${contents}: `, paint("bold", shownPath(join(result.out, ROUTES.overview.path))));
      if (model.diagnostics.length > 0) say(paint("yellow", findingsPhrase(model)), ". Run `docs lint` to see them.");
    },
  };
}
