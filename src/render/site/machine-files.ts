// What the site offers to agents, scripts and crawlers.
import { statusOf, summaryOf } from "../../model/entries.js";
import { escapeHtml } from "../../model/html.js";
import type { Entry } from "../../model/model.js";
import { isFinished } from "../../model/task-folder.js";
import { shorten } from "../../model/wording.js";
import { criteriaOf } from "../../validate/coverage.js";
import { trackFindings } from "../../validate/findings.js";
import { ROUTES } from "../router.js";
import type { Site } from "./page.js";

export const MODEL_VERSION = 1;

export function modelJson({ model, router, work, title }: Site): string {
  const named = ({ path, id, title }: Entry) => ({ path, url: router.entry(path).url, id, title });
  const documents = model.documents.map((document) => {
    const { corpus, type, domain, status, owner, visibility, summary, tags } = document;
    return { ...named(document), corpus, type, domain, status, owner, visibility, summary, tags };
  });
  const tasks = work.tasks.map(({ task, phase, stage, feature }) => ({
    ...named(task),
    state: phase,
    stage,
    feature,
    risk: task.contract.risk,
    target_files: task.contract.targets,
    criteria: criteriaOf(task.contract),
    findings: trackFindings(task).map(({ id, type, severity, blocking, summary, outcome, owner }) => ({
      ...{ id, type, severity, blocking, summary, outcome, owner },
    })),
  }));
  const edges = model.edges.map(({ from, to, type, inferred }) => ({ from, to, type, inferred }));
  const { diagnostics } = model;
  return `${JSON.stringify({ schema_version: MODEL_VERSION, kind: "model", title, documents, tasks, edges, diagnostics })}\n`;
}

const plain = (text: string): string => text.replace(/\s+/g, " ").replace(/[\\[\]<>]/g, "\\$&");

/** The format of llmstxt.org. */
export function llmsText({ model, router, tree, title }: Site, summary: string | undefined): string {
  const base = model.config.docs.url ?? "";
  const item = (entry: Entry): string => {
    const status = statusOf(entry);
    const note = [status && status !== "active" && `(${status})`, shorten(summaryOf(entry), 200)].filter(Boolean);
    const tail = note.length > 0 ? `: ${plain(note.join(" "))}` : "";
    return `- [${plain(entry.title)}](${base}${router.entry(entry.path).url})${tail}`;
  };
  const groups = [
    ...[tree.root, ...tree.sections].map(({ path, children }) => ({
      heading: path || "Start",
      items: children.flatMap((child) => (child.kind === "document" ? item(child) : [])),
    })),
    { heading: "Open tasks", items: model.tasks.filter(({ state }) => !isFinished(state)).map(item) },
    { heading: "Optional", items: [`- [The model](${base}${ROUTES.model.url}): every page and relation, as JSON`] },
  ].filter(({ items }) => items.length > 0);
  const blocks = groups.map(({ heading, items }) => `## ${plain(heading)}\n\n${items.join("\n")}`);
  return `${[`# ${plain(title)}`, ...(summary ? [`> ${plain(summary)}`] : []), ...blocks].join("\n\n")}\n`;
}

export function sitemap(base: string, paths: readonly string[]): string {
  const urls = paths.map((path) => `<url><loc>${escapeHtml(base + encodeURI(path))}</loc></url>\n`);
  return `<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n${urls.join("")}</urlset>\n`;
}
