// Finds the pages that a public build leaves out only because their frontmatter cannot be read.
import type { Document } from "../../model/document.js";
import type { RepoPath } from "../../model/paths.js";
import type { Loaded } from "../load.js";
import type { PathTest } from "./policy.js";

/** The field as YAML, TOML or JSON writes it, outside a comment. A parser may have given up before it got there. */
const SAYS_PUBLIC = /^[^#\n]*\bvisibility["']?[ \t]*[:=][ \t]*["']?public\b/im;

function isBroken({ path, intact, diagnostics }: Document): boolean {
  return !intact || diagnostics.some(({ code, file }) => code === "file-unreadable" && file === path);
}

export function skippedPages({ model, readListed }: Loaded, isMatched: PathTest): RepoPath[] {
  function isMeantToBePublic({ path, visibility, isDraft }: Document): boolean {
    if (isDraft) return false;
    if (visibility !== undefined) return visibility === "public";
    return isMatched(path) || SAYS_PUBLIC.test(String(readListed(path) ?? ""));
  }
  const skipped = model.documents.filter(isBroken).filter(isMeantToBePublic);
  return skipped.map(({ path }) => path).sort();
}
