// Checks links to a line of a source file, such as `src/x.ts#L4`.

import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { Model } from "../model/model.js";
import type { RepoPath } from "../model/paths.js";
import { remember } from "../model/plain-data.js";
import type { Prose } from "../model/prose.js";
import type { ReadListed } from "../model/source.js";
import { count } from "../model/wording.js";

export function checkLines(proses: readonly Prose[], targets: Model["targets"], read: ReadListed): Diagnostic[] {
  const lineCountOf = remember((path) => {
    const text = read(path as RepoPath)?.toString("latin1");
    return text?.replace(/\n$/, "").split("\n").length;
  });
  const diagnostics: Diagnostic[] = [];
  for (const { path, links } of proses)
    targets.get(path)?.forEach((target, at) => {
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
}
