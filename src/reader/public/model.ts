// The model of the public documents alone. No link in it, and no line of a navigation, names anything else.
import type { Document } from "../../model/document.js";
import type { Model } from "../../model/model.js";
import type { RepoPath } from "../../model/paths.js";
import type { LinkTarget } from "../../model/prose.js";
import { locateTaskFile } from "../../model/task-folder.js";
import { isText } from "../../render/dead-links.js";
import { validate } from "../../validate/validate.js";
import type { Loaded } from "../load.js";
import type { Published } from "./policy.js";
import { publicRoots, withFolders } from "./roots.js";

const UNPUBLISHED: LinkTarget = { kind: "unavailable", broken: false, reason: "Not published" };

/** The words in double brackets that are no names in the whole repository either. */
function bracketedWords({ documents, targets }: Model): Set<string | undefined> {
  const links = documents.flatMap(({ path, prose }) => prose.links.filter((_, at) => isText(targets.get(path)?.[at])));
  return new Set(links.map(({ url }) => url));
}

/** Links are resolved among all files, so that each means what it does in the whole site, and are then cut off. */
export function publicModel(loaded: Loaded, entries: readonly Document[], published: Published): Model {
  const { config, files, symlinks, model: whole } = loaded;
  const paths = entries.map(({ path }) => path);
  const shown = withFolders(paths);
  const { model } = validate({
    config,
    // The remote's address is not published unless the configuration gives it.
    sourceUrl: config.docs.sourceUrl,
    roots: publicRoots(loaded.roots, shown, withFolders(paths.filter(published.isNamed))),
    entries,
    files,
    symlinks,
    read: loaded.readListed,
    extensionSensors: () => [],
    evidenceFiles: new Map(),
  });

  const listed = new Set(files);
  const words = bracketedWords(whole);
  // A link to a private page or task is as its author meant, so that file is not asked for.
  const isPlainFile = (path: RepoPath): boolean => listed.has(path) && !whole.byPath.has(path) && !locateTaskFile(path);
  function isPublished(target: LinkTarget, url: string | undefined): boolean {
    if (target.kind === "unavailable") return isText(target) && words.has(url);
    if (target.kind !== "file") return true;
    return shown.has(target.path) || (isPlainFile(target.path) && published.mayLink(target.path));
  }
  function targetsOf({ path, prose }: Document): LinkTarget[] {
    const targets = model.targets.get(path) ?? [];
    return targets.map((target, at) => (isPublished(target, prose.links[at]?.url) ? target : UNPUBLISHED));
  }
  return { ...model, targets: new Map(entries.map((entry) => [entry.path, targetsOf(entry)])), diagnostics: [] };
}
