// A blueprint as one HTML file.
import type { RepoPath } from "../../model/paths.js";
import type { LinkTarget, Prose } from "../../model/prose.js";
import { REPORT_MARK } from "../../model/report-stamp.js";
import { dataUrl, proseHtml } from "../../render/prose.js";
import { renderTemplate } from "../../render/templates.js";
import { renderSheet, sheetSurface } from "../../report/draw/shell.js";
import type { Blueprint } from "./parse.js";

export interface Linked {
  readonly targets: ReadonlyMap<Prose, readonly LinkTarget[]>;
  readonly pictures: ReadonlyMap<RepoPath, Buffer>;
  /** By the path as written: its bytes, or why it is not shown. */
  readonly evidence: ReadonlyMap<string, Buffer | string>;
}

const METHOD_TONES: Readonly<Record<string, string>> = {
  GET: "live",
  POST: "good",
  PUT: "warn",
  PATCH: "warn",
  DELETE: "bad",
};

export function renderBlueprint(project: string | undefined, blueprint: Blueprint, linked: Linked): string {
  const surface = {
    ...sheetSurface(new Map(), linked.pictures),
    targetsOf: (prose: Prose) => linked.targets.get(prose) ?? [],
  };
  const show = {
    prose: (prose: Prose) => proseHtml(prose, surface),
    label: (prose: Prose) => proseHtml(prose, surface, prose.lead?.html ?? ""),
    tone: (tag: string) => METHOD_TONES[tag] ?? "plain",
    picture(path: string) {
      const found = linked.evidence.get(path);
      return typeof found === "string" ? { problem: found } : { url: dataUrl(path, found) };
    },
  };
  return renderSheet({
    title: blueprint.title,
    eyebrow: [project, "Blueprint"],
    body: renderTemplate("blueprint/page", { ...blueprint, show }),
    stamp: `${REPORT_MARK} blueprint`,
    styles: ["blueprint.css"],
  });
}
