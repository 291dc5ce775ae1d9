// Checks links to a line of a source file, such as `src/x.ts#L4`.

import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import { remember } from "../model/plain-data.js";
import type { LinkTarget, Prose } from "../model/prose.js";
import type { ReadListed } from "../model/source.js";
import { count } from "../model/wording.js";

export type CheckLines = (prose: Prose, targets: readonly LinkTarget[]) => Diagnostic[];

export function lineChecker(read: ReadListed): CheckLines {
  const lineCountOf = remember((path) => {
    const text = read(path as RepoPath)?.toString("latin1");
    return text?.replace(/\n$/, "").split("\n").length;
  });
  return ({ path, links }, targets) => {
    const diagnostics: Diagnostic[] = [];
    targets.forEach((target, at) => {
      const link = links[at];
      if (!link || target.kind !== "file") return;
      const line = Number(/^L(\d+)/.exec(target.fragment)?.[1] ?? 1);
      // Every file has a first line, so it need not be read.
      if (line <= 1) return;
      const lines = lineCountOf(target.path);
      if (lines === undefined || line <= lines) return;
      const message = `${target.path} has no line ${line}.`;
      diagnostics.push(diagnostic("link-line", path, link, message, `Name one of its ${count(lines, "line")}.`));
    });
    return diagnostics;
  };
}
