// The tree of sections while it is being made.
import type { Document } from "../../../model/document.js";
import type { RepoPath } from "../../../model/paths.js";

/** A section that has no address yet. */
export interface Branch {
  readonly kind: "branch";
  readonly title: string;
  /** The folder that its documents come from. A generator's group has none. */
  readonly folder?: RepoPath;
  /** The page that a group's own line in the list names. It is the first child too. */
  readonly lead?: Document;
  readonly children: readonly Twig[];
}

export type Twig = Branch | Document;

export const TOP = "" as RepoPath;
/** The place of what has none. */
export const LAST = Number.MAX_VALUE;

export function documentsOf(top: Twig): Document[] {
  const documents: Document[] = [];
  function gather(twig: Twig): void {
    if (twig.kind === "document") documents.push(twig);
    else for (const child of twig.children) gather(child);
  }
  gather(top);
  return documents;
}
