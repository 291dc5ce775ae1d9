// `docs build`, which is also `docs sync`.
import { join, resolve } from "node:path";
import { rootOf } from "../../model/docs-root.js";
import type { Model } from "../../model/model.js";
import { openProject } from "../../project/project.js";
import { build } from "../../reader/build.js";
import { ROUTES } from "../../render/router.js";
import type { Outcome } from "../command.js";
import { paint, progress, say, shownPath } from "../terminal.js";
import type { Call } from "./commands.js";
import { printPublicNotes } from "./public-notes.js";
import { contentsPhrase, findingsPhrase, modelCounts, publicPhrase } from "./summary.js";

const MOST_NAMED_ROOTS = 4;

interface FoundRoot {
  readonly folder: string;
  readonly generator: string;
}

/** A root that holds no page, such as a blog that was never begun, changes nothing. */
function rootsInUse({ roots, documents }: Model): FoundRoot[] {
  const used = new Set(documents.map(({ path }) => rootOf(roots, path)));
  return roots.filter((root) => used.has(root)).map(({ folder, generator }) => ({ folder: folder || ".", generator }));
}

function printRoots(roots: readonly FoundRoot[]): void {
  if (roots.length === 0) return;
  const named = roots.slice(0, MOST_NAMED_ROOTS).map(({ folder, generator }) => `${folder} (${generator})`);
  const rest = roots.length > named.length ? ` and ${roots.length - named.length} more, which --json lists` : "";
  say(`Docs ${roots.length === 1 ? "root" : "roots"}: ${named.join(", ")}${rest}`);
}

export async function runBuild({ directory, options }: Call<"build">): Promise<Outcome> {
  const out = options.out === undefined ? undefined : resolve(directory, options.out);
  const project = openProject(directory);
  const { model, ...result } = await build(project, { out, cache: options.cache, public: options.public, progress });
  const roots = rootsInUse(model);
  return {
    data: { ...result, roots: roots.length > 0 ? roots : undefined, ...modelCounts(model) },
    print() {
      const contents = options.public ? publicPhrase(result.published, model) : contentsPhrase(model);
      const frontPage = join(result.out, ROUTES.overview.path);
      say(`Built ${contents}: `, paint("bold", shownPath(frontPage)));
      printRoots(roots);
      printPublicNotes(result);
      if (model.diagnostics.length > 0) say(paint("yellow", findingsPhrase(model)), ". Run `docs lint` to see them.");
    },
  };
}
