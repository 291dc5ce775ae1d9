// The line of text that a finding is about.

import type { Diagnostic } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import { remember } from "../model/plain-data.js";
import type { ReadListed } from "../model/source.js";
import { decode } from "../parse/source.js";

export function sourceLines(read: ReadListed): (finding: Diagnostic) => string {
  const linesOf = remember((file) => {
    const path = file as RepoPath;
    return decode({ path, bytes: read(path) ?? new Uint8Array() }).text.split("\n");
  });
  return ({ file, line, code }) => {
    if (code === "file-unreadable") return "";
    return linesOf(file)[line - 1] ?? "";
  };
}
