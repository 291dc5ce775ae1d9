// `docs serve`: build, watch, and answer on the loopback address.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Failure } from "../../model/failure.js";
import type { Progress } from "../../model/progress.js";
import type { Project } from "../../project/project.js";
import { errorCode } from "../../repo/files.js";
import { readCache, type Units, writeCache } from "../cache.js";
import { buildLiveSite, type LiveSite, rebuildLiveSite } from "./live-site.js";
import { createResponder } from "./server.js";
import { watchProject } from "./watch.js";

const LOOPBACK = "127.0.0.1";

export interface ServeOptions {
  /** By default, any that is free. */
  readonly port?: number;
  readonly cache: boolean;
  readonly progress?: Progress;
  readonly onRebuild: (site: LiveSite) => void;
  readonly warn: (error: Error) => void;
}

export async function serve(
  project: Project,
  { port = 0, cache, progress, onRebuild, warn }: ServeOptions,
): Promise<{ url: string; site: LiveSite }> {
  const root = project.folder;
  const stored: Units = cache ? readCache(project) : new Map();
  let site = await buildLiveSite(root, stored, progress);
  if (cache) writeCache(project, site.units, stored);

  const { respond, announce } = createResponder(() => site);
  const server = createServer(respond).listen(port, LOOPBACK);
  await once(server, "listening").catch((error) => {
    const fix = "Choose another, or leave --port out to get a free one.";
    throw new Failure("usage", `Port ${port} cannot be used (${errorCode(error)}).`, fix);
  });

  let started = false;
  let building = Promise.resolve();
  const rebuild = (): Promise<void> => {
    building = building.then(async () => {
      site = await rebuildLiveSite(root, site);
      announce();
      if (started) onRebuild(site);
    });
    return building;
  };
  await watchProject(root, rebuild, warn);
  // Takes in any edit made while the watcher was starting.
  await rebuild();
  started = true;
  const address = server.address() as AddressInfo;
  return { url: `http://${LOOPBACK}:${address.port}/`, site };
}
