// Makes every URL of the site.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import type { Model } from "../model/model.js";
import { avoidDeviceName, isPicture, PAGE_EXTENSION, type RepoPath, type SitePath } from "../model/paths.js";

export interface Route {
  readonly path: SitePath;
  /** Percent-encoded, and relative to the site's root. */
  readonly url: string;
}

export interface Router {
  entry(path: RepoPath): Route;
  folder(path: RepoPath): Route;
  codeFolder(path: RepoPath): Route;
  /** The copy of a picture or of another linked file. */
  copy(path: RepoPath): Route;
  /** The page that shows an SVG. */
  drawing(path: RepoPath): Route;
  feature(name: string): Route;
  /** Each place in the site that this path or name has, of any kind. */
  routesOf(key: string): (string | undefined)[];
}

function route(path: string): Route {
  return { path: path as SitePath, url: encodeURI(path) };
}

export const ROUTES = {
  overview: route("index.html"),
  library: route("library.html"),
  tasks: route("tasks.html"),
  taskTable: route("task-table.html"),
  taskGraph: route("task-graph.html"),
  taskGraphData: route("data/task-graph.js"),
  features: route("features.html"),
  register: route("findings.html"),
  traceability: route("traceability.html"),
  decisions: route("decisions.html"),
  model: route("data/model.json"),
  llms: route("llms.txt"),
  sitemap: route("sitemap.xml"),
  graph: route("graph.html"),
  graphData: route("data/graph.js"),
  health: route("health.html"),
  code: route("code.html"),
  usage: route("usage.html"),
} as const;

export const assetRoute = (name: string): Route => route(`assets/${name}`);

const climbOutOf = (path: string): string => "../".repeat(path.split("/").length - 1);

/** The way from a page back to the site's root. */
export const rootFrom = ({ path }: Route): string => climbOutOf(path);

/** The shortest way from one page to another. */
export function between({ url: from }: Route, { url: to }: Route): string {
  let shared = 0;
  for (let at = 0; at < from.length && from[at] === to[at]; at++) {
    if (from[at] === "/") shared = at + 1;
  }
  return climbOutOf(from.slice(shared)) + to.slice(shared);
}

const LONGEST_SEGMENT = 60;
const HASH_LENGTH = 10;
const PLAIN_SEGMENT = new RegExp(`^[a-z\\d][\\w-]{0,${LONGEST_SEGMENT - 2}}[a-z\\d]$`, "i");

/** A name that every file system and static host accepts. A folder's must not look like a page's. */
function safeSegment(segment: string, isLast: boolean): string {
  if (PLAIN_SEGMENT.test(segment)) return avoidDeviceName(segment);
  const plain = segment.normalize("NFC").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  const trimmed = plain.replace(/^[._-]+|[.-]+$/g, "");
  const short = [...trimmed].slice(0, LONGEST_SEGMENT).join("");
  const name = short === "" ? "x-" : avoidDeviceName(short);
  return isLast ? name : name.replaceAll(".", "-");
}

function safePath(path: string): string {
  const segments = path.split("/");
  return segments.map((segment, index) => safeSegment(segment, index === segments.length - 1)).join("/");
}

const shortHash = (key: string): string => createHash("sha256").update(key).digest("hex").slice(0, HASH_LENGTH);

/** The file name that a thing would like to have, and the key by which its route is asked for. */
interface WantedName {
  readonly key: string;
  readonly stem: string;
  readonly extension: string;
}

const pageName = (key: string, stem = key): WantedName => ({ key, stem, extension: ".html" });

function pictureName(path: RepoPath): WantedName {
  return { key: path, stem: path.replace(/\.\w+$/, ""), extension: path.slice(path.lastIndexOf(".")).toLowerCase() };
}

/** Apache takes a type from any of a name's endings, as from `a.html.fig`. So only the last stays, and `.tar` before it. */
function copyName(path: RepoPath): WantedName {
  const ending = posix.extname(path);
  const stem = path.slice(0, path.length - ending.length).replace(/\.(?!tar$)(?=[a-z])/gi, "-");
  return { key: path, stem, extension: ending.toLowerCase() || ".txt" };
}

/**
 * Names that would clash, even on a system that ignores case, are told apart by a hash of their key. Names that are
 * safe as written choose first.
 */
function assignRoutes(folder: string, wanted: readonly WantedName[]): ReadonlyMap<string, Route> {
  const names = wanted.map(({ key, stem, extension }) => ({ key, stem, extension, safe: safePath(stem) }));
  const asWritten = names.filter(({ safe, stem }) => safe === stem);
  const altered = names.filter(({ safe, stem }) => safe !== stem);
  const routes = new Map<string, Route>();
  const taken = new Set<string>();
  for (const { key, safe, extension } of [...asWritten, ...altered]) {
    let name = safe + extension;
    if (taken.has(name.toLowerCase())) name = `${safe}~${shortHash(key)}${extension}`;
    taken.add(name.toLowerCase());
    routes.set(key, route(`${folder}/${name}`));
  }
  return routes;
}

export function routeIn(routes: ReadonlyMap<string, Route>, key: string): Route {
  const found = routes.get(key);
  if (!found) throw new Error(`No route for ${key}`);
  return found;
}

export interface Places {
  readonly folders: readonly RepoPath[];
  readonly copies: readonly RepoPath[];
  readonly drawings: readonly RepoPath[];
  readonly features: readonly string[];
  readonly codeFolders: readonly RepoPath[];
}

export type EntryRoutes = ReadonlyMap<string, Route>;

/** The pages of documents, tasks and source files. `front` is the document that is the site's front page. */
export function routeEntries(model: Model, codeFiles: readonly RepoPath[], front: RepoPath | undefined): EntryRoutes {
  const documents = model.documents.map(({ path }) => pageName(path, path.replace(PAGE_EXTENSION, "")));
  const tasks = model.tasks.map(({ path, id }) => pageName(path, id));
  const sources = codeFiles.map((path) => pageName(path));
  // A source file that a collection reads is a document.
  const routes = new Map([
    ...assignRoutes("code", sources),
    ...assignRoutes("pages", documents),
    ...assignRoutes("tasks", tasks),
  ]);
  if (front) routes.set(front, ROUTES.overview);
  return routes;
}

export function createRouter(entries: EntryRoutes, places: Places): Router {
  const codeFolders = places.codeFolders.map((path) => pageName(path));
  const features = places.features.map((name) => pageName(name, name.toLowerCase()));
  const folders = places.folders.map((path) => pageName(path));
  const drawings = places.drawings.map((path) => pageName(path, path.replace(/\.svg$/i, "")));
  const pictures = places.copies.filter(isPicture).map(pictureName);
  const files = places.copies.filter((path) => !isPicture(path)).map(copyName);
  const routes = {
    entry: entries,
    codeFolder: assignRoutes("folders", codeFolders),
    feature: assignRoutes("features", features),
    folder: assignRoutes("sections", folders),
    copy: new Map([...assignRoutes("pictures", pictures), ...assignRoutes("files", files)]),
    drawing: assignRoutes("drawings", drawings),
  };
  const all = Object.values(routes);
  return {
    entry: (path) => routeIn(routes.entry, path),
    codeFolder: (path) => routeIn(routes.codeFolder, path),
    feature: (name) => routeIn(routes.feature, name),
    folder: (path) => routeIn(routes.folder, path),
    copy: (path) => routeIn(routes.copy, path),
    drawing: (path) => routeIn(routes.drawing, path),
    routesOf: (key) => all.map((ofKind) => ofKind.get(key)?.path),
  };
}
