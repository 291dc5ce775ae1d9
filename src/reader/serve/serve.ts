// `docs serve`: build, watch, and answer on the loopback address.
import { createServer } from "node:http";
import { setImmediate } from "node:timers/promises";
import type { RepoPath } from "../../model/paths.js";
import type { Progress } from "../../model/progress.js";
import type { Project } from "../../project/project.js";
import { readCache, type Units, writeCache } from "../cache.js";
import { listen } from "./listen.js";
import { buildLiveSite, type LiveSite, rebuildLiveSite } from "./live-site.js";
import { createResponder } from "./server.js";
import { watchProject } from "./watch.js";

export interface ServeOptions {
  /** By default the repository's usual one, or any that is free. */
  readonly port?: number;
  readonly cache: boolean;
  readonly isPublic: boolean;
  readonly progress?: Progress;
  /** Told of each build that gave another site or another failure, and of the paths that led to it. */
  readonly onRebuild: (site: LiveSite, changed: readonly RepoPath[]) => void;
  readonly warn: (error: Error) => void;
}

export async function serve(
  project: Project,
  { port, cache, isPublic, progress, onRebuild, warn }: ServeOptions,
): Promise<{ url: string; site: LiveSite }> {
  const setting = { root: project.folder, isPublic };
  const stored: Units = cache ? readCache(project) : new Map();
  let site = await buildLiveSite(setting, stored, progress);
  if (cache) writeCache(project, site.units, stored);

  const { respond, announce } = createResponder(() => site);
  let changesBuilt: (() => Promise<void>) | undefined;
  const server = createServer(async (request, response) => {
    // The change that is being built may have made private what is asked for.
    if (isPublic) await changesBuilt?.();
    respond(request, response);
  });
  const url = await listen(server, port, setting);

  async function rebuild(changed: readonly RepoPath[]): Promise<void> {
    const last = site;
    site = await rebuildLiveSite(setting, last, changed);
    announce();
    // The open pages hear of it before the terminal does.
    await setImmediate();
    const isNews = site.revision() !== last.revision() || site.failure !== last.failure;
    if (isNews && changed.length > 0) onRebuild(site, changed);
  }
  changesBuilt = await watchProject(setting.root, {
    rebuild,
    isSource: (path) => site.units.has(path),
    isUnusedLog: (path) => site.isUnusedLog(path),
    warn,
  });
  return { url, site };
}
