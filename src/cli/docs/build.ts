// `docs build`, which is also `docs sync`.
import { join, resolve } from "node:path";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { build } from "../../reader/build.js";
import { ROUTES } from "../../render/router.js";
import type { Outcome } from "../command.js";
import { paint, progress, say, shownPath } from "../terminal.js";
import type { Call } from "./commands.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

export async function runBuild({ directory, options }: Call<"build">): Promise<Outcome> {
  const out = options.out === undefined ? undefined : resolve(directory, options.out);
  const project = openProject(directory);
  const { model, ...result } = await build(project, { out, cache: options.cache, public: options.public, progress });
  return {
    data: { ...result, ...modelCounts(model) },
    print() {
      const contents = options.public
        ? `${count(result.published, "public document")} of ${model.documents.length}`
        : contentsPhrase(model);
      const frontPage = join(result.out, ROUTES.overview.path);
      say(`Built ${contents}: `, paint("bold", shownPath(frontPage)));
      if (model.diagnostics.length > 0) say(paint("yellow", findingsPhrase(model)), ". Run `docs lint` to see them.");
    },
  };
}
