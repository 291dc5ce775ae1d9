// `docs lint`: the build's own findings and those that need git, with nothing drawn or written.

import { compareDiagnostics } from "../model/diagnostic.js";
import type { Model } from "../model/model.js";
import type { Progress } from "../model/progress.js";
import { isFinished } from "../model/task-folder.js";
import type { Project } from "../project/project.js";
import { applySeverities } from "../validate/severities.js";
import { readCache } from "./cache.js";
import { type Loaded, load } from "./load.js";

interface LintOptions {
  readonly cache?: boolean;
  readonly progress?: Progress;
}

/** Gives all that was loaded, where `lint` gives only the model. */
export async function inspect(project: Project, { cache = true, progress }: LintOptions = {}): Promise<Loaded> {
  const cached = cache ? () => readCache(project) : undefined;
  const loaded = await load(project, { draw: false, cached, progress });
  const { model, readListed } = loaded;
  if (model.tasks.every(({ state }) => isFinished(state))) return loaded;
  const { gateFindings } = await import("../gate/facts/findings.js");
  const found = await gateFindings(project, model.tasks, model.diagnostics, readListed);
  const diagnostics = [...model.diagnostics, ...applySeverities(found, [], project.config.docs.severities)];
  return { ...loaded, model: { ...model, diagnostics: diagnostics.sort(compareDiagnostics) } };
}

export async function lint(project: Project, options?: LintOptions): Promise<Model> {
  const { model } = await inspect(project, options);
  return model;
}
