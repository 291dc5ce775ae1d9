// The library: load a repository, lint it, render it.

import type { CodeMap } from "./model/code.js";
import type { Diagnostic } from "./model/diagnostic.js";
import type { Model } from "./model/model.js";
import { deepFreeze } from "./model/plain-data.js";
import type { ReportFormat } from "./model/report-stamp.js";
import { openProject } from "./project/project.js";
import { type BuildOptions, type BuildResult, build } from "./reader/build.js";
import { lint as lintProject } from "./reader/lint.js";
import { load } from "./reader/load.js";
import { planSite } from "./reader/site/plan.js";
import { exportReport } from "./report/export.js";

export type { Config } from "./model/config.js";
export type { Document } from "./model/document.js";
export { Failure } from "./model/failure.js";
export type { Entry } from "./model/model.js";
export type { RepoPath } from "./model/paths.js";
export type { Closeout, Evidence, Finding, Receipt } from "./model/records.js";
export type { Edge } from "./model/relations.js";
export type { Contract, Task } from "./model/task.js";
export type { BuildOptions, BuildResult, CodeMap, Diagnostic, Model };

export interface Repository {
  readonly model: Model;
  /** Absent where there is no package, or `docs.code` is false. */
  readonly code?: CodeMap;
  /** Every file of the site, by its path. Nothing is written. */
  renderSite(): Map<string, string | Uint8Array>;
}

/** Parses and validates the repository that `directory` is in. It neither reads nor writes the cache. */
export async function loadRepository(directory: string): Promise<Repository> {
  const loaded = await load(openProject(directory), { draw: true });
  return {
    model: deepFreeze(loaded.model),
    code: loaded.code,
    renderSite() {
      const { files, searchFiles } = planSite(loaded);
      return new Map([...files, ...searchFiles()].map(({ path, content }) => [path, content()]));
    },
  };
}

/** The findings of `docs lint`. */
export async function lint(directory: string): Promise<readonly Diagnostic[]> {
  const { diagnostics } = await lintProject(openProject(directory));
  return diagnostics;
}

/** What `docs build` does. */
export async function buildSite(directory: string, options?: BuildOptions): Promise<BuildResult> {
  return deepFreeze(await build(openProject(directory), options));
}

/** What `docs export` writes. */
export async function renderReport(
  directory: string,
  task: string,
  { base, format = "html" }: { base?: string; format?: ReportFormat } = {},
): Promise<string> {
  const { content } = await exportReport(openProject(directory), { task, base }, format);
  return content;
}
