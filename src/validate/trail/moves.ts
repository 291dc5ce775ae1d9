// Which file became which: within one task's work, and where no task recorded it.
import { createHash } from "node:crypto";
import { isEmptyBlob } from "../../model/change.js";
import { isWithin } from "../../model/docs-root.js";
import { SHORT_BLOB } from "../../model/events.js";
import { baseName, folderOf, type RepoPath } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";

/** How a move is known, the surest first. Only the first is not inferred. */
export const MOVE_BASES = ["record", "content", "name"] as const;
export type MoveBasis = (typeof MOVE_BASES)[number];

export interface Move {
  readonly from: RepoPath;
  readonly to: RepoPath;
  readonly basis: MoveBasis;
}

/** A path that a file left or came to, with its content at that time if that is known. */
export interface End {
  readonly path: RepoPath;
  readonly blob: string | undefined;
  /** Whether a closing says that the file was added. */
  readonly isNew?: boolean;
}

/** Many folders have a file of such a name. */
const COMMON_NAME = /^(?:_?index|readme|main|mod|lib|__init__|__main__|page|layout|route|skill|types|utils)\./i;

const contentOf = ({ blob }: End): string | undefined => (blob && !isEmptyBlob(blob) ? blob : undefined);
const nameOf = ({ path }: End): string | undefined => (COMMON_NAME.test(baseName(path)) ? undefined : baseName(path));

/** What the two ends of a move share. Where several files have one content, their names may tell them apart. */
const LIKENESSES: readonly (readonly [MoveBasis, (end: End) => string | undefined])[] = [
  ["content", (end) => contentOf(end) && `${end.blob} ${baseName(end.path)}`],
  ["content", contentOf],
  ["name", nameOf],
];

/** Many files have one namesake, such as a translation, but seldom in a folder above or below their own. */
function mayBeMovedHere(from: End, to: End): boolean {
  const isBelow = (inner: End, outer: End): boolean => isWithin(folderOf(outer.path), inner.path);
  return to.isNew === true || isBelow(from, to) || isBelow(to, from);
}

/** Two ends are paired only where no other file is as like either of them. */
export function inferMoves(left: readonly End[], arrived: readonly End[]): Move[] {
  const moves: Move[] = [];
  const sources = new Set(left);
  const destinations = new Set(arrived);
  for (const [basis, keyOf] of LIKENESSES) {
    const candidates = groupBy(destinations, keyOf);
    for (const [key, [from, ...otherSources]] of groupBy(sources, keyOf)) {
      const [to, ...otherDestinations] = candidates.get(key)?.filter(({ path }) => path !== from?.path) ?? [];
      if (!key || !from || !to || otherSources.length > 0 || otherDestinations.length > 0) continue;
      if (basis === "name" && !mayBeMovedHere(from, to)) continue;
      moves.push({ from: from.path, to: to.path, basis });
      sources.delete(from);
      destinations.delete(to);
    }
  }
  return moves;
}

/** The id that git gives a text with LF line ends, as a log keeps it. So it is the same in every checkout. */
export function blobOfText(bytes: Buffer, algorithm: "sha1" | "sha256"): string {
  const text = bytes.toString("latin1").replaceAll("\r\n", "\n");
  return createHash(algorithm).update(`blob ${text.length}\0${text}`, "latin1").digest("hex").slice(0, SHORT_BLOB);
}
