// The page around a report or blueprint: one file, with its styles and a content policy that allows nothing else.

import type { RepoPath } from "../../model/paths.js";
import type { LinkTarget, Prose } from "../../model/prose.js";
import { dataUrl, type Surface } from "../../render/prose.js";
import { renderTemplate } from "../../render/templates.js";
import { readPackageFile } from "../../repo/package-files.js";

export interface Sheet {
  readonly title: string;
  /** The small line above the title. */
  readonly eyebrow: readonly (string | undefined)[];
  readonly body: string;
  /** Goes in a comment at the top. It begins with the report mark. */
  readonly stamp: string;
  /** Stylesheets of the built theme, beside the shared one. */
  readonly styles?: readonly string[];
}

export function renderSheet({ title, eyebrow, body, stamp, styles = [] }: Sheet): string {
  const maths = body.includes("<math") ? ["report-maths.css"] : [];
  const css = ["report.css", ...maths, ...styles].map((name) => readPackageFile(`dist/theme/${name}`)).join("");
  return renderTemplate("report/shell", { stamp, title, eyebrow: eyebrow.filter(Boolean).join(" · "), css, body });
}

/** Links lead only within the file, and pictures are part of it. */
export function sheetSurface(
  targets: ReadonlyMap<RepoPath, readonly LinkTarget[]>,
  pictures: ReadonlyMap<RepoPath, Buffer>,
): Surface {
  return {
    targetsOf: (prose: Prose) => targets.get(prose.path) ?? [],
    titleOf: () => undefined,
    href: (target) => (target.kind === "entry" ? `#${encodeURIComponent(target.anchor)}` : undefined),
    pictureUrl(target) {
      if (target.kind === "remote") return target.url.startsWith("data:") ? target.url : undefined;
      return target.kind === "picture" ? dataUrl(target.path, pictures.get(target.path)) : undefined;
    },
  };
}
