// How a path must be written after a move, in the manner in which it was written before.
import { posix } from "node:path";
import { childPath, folderOf, MARKDOWN_EXTENSION, productAt, type RepoPath } from "../../model/paths.js";

/** Where a file or folder will be. One that stays gives its own path. */
export type Moved = (path: string) => RepoPath;

export function mover(from: RepoPath, to: RepoPath): Moved {
  return (path) => (path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path) as RepoPath;
}

/** The new form of what `path` names, where a link leaves off `.md`, says `.html`, or names a README's folder. */
function follow(path: string, moved: Moved, exists: (path: string) => boolean): string {
  if (moved(path) !== path || exists(path)) return moved(path);
  const page = `${path.replace(/\.html$/, "")}.md`;
  if (exists(page)) return moved(page).replace(MARKDOWN_EXTENSION, path.endsWith(".html") ? ".html" : "");
  const readme = ["README.md", "readme.md", "Readme.md", "index.md"].map((name) => childPath(path, name)).find(exists);
  return readme && moved(readme) !== readme ? moved(readme) : path;
}

/** `written` is decoded. Undefined if it can stay as it is. */
export function relink(
  file: RepoPath,
  written: string,
  moved: Moved,
  exists: (path: string) => boolean,
): string | undefined {
  const slash = written.length > 1 && written.endsWith("/") ? "/" : "";
  const within = (folder: string): string =>
    posix
      .join(folder || ".", `./${written}`)
      .replace(/\/$/, "")
      .replace(/^\.$/, "");
  const ending = (path: string): string => (MARKDOWN_EXTENSION.test(path) ? path : path + slash);
  if (written.startsWith("/")) {
    const product = productAt(file);
    const base = product && exists(within(product)) ? product : "";
    const target = follow(within(base), moved, exists);
    const from = base && target.startsWith(`${base}/`) ? base.length + 1 : 0;
    return target === within(base) ? undefined : `/${ending(target.slice(from))}`;
  }
  const [before, after] = [folderOf(file), folderOf(moved(file))];
  const target = follow(within(before), moved, exists);
  if (target === within(after)) return undefined;
  // Deep enough that a link which leaves the repository keeps its `..`.
  const top = "/top".repeat(written.split("/").length);
  const relative = posix.relative(`${top}/${after}`, `${top}/${target}`) || ".";
  const dotted = (written.startsWith("./") || /^[^/]*:/.test(relative)) && !/^\.\.?(?:\/|$)/.test(relative);
  return `${dotted ? "./" : ""}${ending(relative)}`;
}

/** A path as a URL. Letters beyond ASCII are encoded only if the old one's were. */
export function encodeLike(old: string, path: string): string {
  const unsafe = /%[89a-f]/i.test(old) ? /[^\w./~-]/gu : /[%#?\s()<>"'&\\|`]/gu;
  return path.replace(unsafe, (sign) => Buffer.from(sign).toString("hex").toUpperCase().replace(/../g, "%$&"));
}
