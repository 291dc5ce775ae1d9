// `ai new`: a document from its type's template, beside the others of that type.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { groupBy, unique } from "../../model/collections.js";
import type { Document } from "../../model/document.js";
import { Failure } from "../../model/failure.js";
import { baseName, childPath, folderOf, PLANE, type RepoPath } from "../../model/paths.js";
import { PRODUCT_TYPES } from "../../model/schemas/frontmatter.js";
import { slugOf, suggest } from "../../model/wording.js";
import { type Project, readText } from "../../project/project.js";
import { inspect } from "../../reader/lint.js";
import { listFolder } from "../../repo/files.js";
import { packagePath, readPackageFile } from "../../repo/package-files.js";
import { isUntyped, readBaseline } from "../../validate/adoption.js";
import { writeFile } from "../disk/write.js";
import { editYaml } from "../disk/yaml-edit.js";

const OWN_TEMPLATES = [`${PLANE}/templates`, `${PLANE}/templates/project-doc`];
const BUILT_IN = "templates/starter/templates";
const PLANE_FOLDERS = new Map([
  ["rule", "rules"],
  ["workflow", "workflows"],
  ["agent", "agents"],
  ["memory", "memory"],
]);

export interface NewDocument {
  readonly type: string;
  readonly title: string;
  readonly id?: string;
  readonly folder?: RepoPath;
  readonly product?: boolean;
}

function findTemplate(root: string, type: string, known: readonly string[]): string {
  const own = OWN_TEMPLATES.map((folder) => readText(root, childPath(folder, `${type}.md`))).find(Boolean);
  if (own) return own.text;
  if (existsSync(packagePath(`${BUILT_IN}/${type}.md`))) return readPackageFile(`${BUILT_IN}/${type}.md`);
  if (known.includes(type))
    return `---\nid: x\ntype: ${JSON.stringify(type)}\nstatus: draft\nrelations: []\n---\n\n# {{title}}\n`;
  const names = [...OWN_TEMPLATES.map((folder) => join(root, folder)), packagePath(BUILT_IN)].flatMap(listFolder);
  const types = unique([
    ...known,
    ...names.flatMap(({ name }) => (name.endsWith(".md") ? name.slice(0, -3) : [])),
  ]).sort();
  throw new Failure(
    "usage",
    `There is no type "${type}".`,
    suggest(type, types, `Use one of: ${types.join(", ")}; or add ${OWN_TEMPLATES[0]}/${type}.md.`),
  );
}

/** Where most files are numbered, as `0003-backoff.md` is, the next number. */
function numberPrefix(siblings: readonly Document[]): string {
  const numbers = siblings.flatMap(({ path }) => /^(\d+)[-_](?!\d\d-\d\d)/.exec(baseName(path))?.[1] ?? []);
  const highest = numbers.reduce((most, number) => (Number(number) > Number(most) ? number : most), numbers[0] ?? "");
  return numbers.length * 2 > siblings.length ? `${String(Number(highest) + 1).padStart(highest.length, "0")}-` : "";
}

function fill(template: string, fields: Record<string, string | string[]>, title: string, id: string): string {
  const [, head = "", body = template] = /^\s*---\n(.*?\n)---\n(.*)$/s.exec(template) ?? [];
  const titled = /^title:/m.test(head) ? { title } : {};
  const edited = Object.entries({ ...fields, id, ...titled }).reduce(
    (text, [key, value]) =>
      key in fields && new RegExp(`^${key}:`, "im").test(text) ? text : editYaml(text, key, value),
    head.replace(/^(id|title):.*/gm, "$1: x") || "id: x\n",
  );
  const heading = title.replace(/[\\[\]<*_]/g, "\\$&");
  const marked = body.includes("{{title}}") ? body : body.replace(/^# .*/m, "# {{title}}");
  return `---\n${edited}---\n${marked.replace(/\{\{(title|id)\}\}/g, (_, name) => (name === "id" ? id : heading))}`;
}

export async function createDocument(project: Project, request: NewDocument): Promise<{ path: RepoPath; id: string }> {
  const { model, readListed } = await inspect(project);
  const [type, title] = [request.type.toLowerCase(), request.title.replace(/\s+/g, " ").trim()];
  const slug = slugOf(title, "-", 60);
  if (!slug || !/^[\w-]+$/.test(type))
    throw new Failure("usage", "Give a type, and a title with a letter or digit in it.");
  const sections = model.config.docs.sections;
  const known = [
    ...PRODUCT_TYPES,
    ...PLANE_FOLDERS.keys(),
    ...sections.keys(),
    ...model.documents.flatMap((one) => one.type ?? []),
  ];
  const template = findTemplate(project.folder, type, known);

  const peers = model.documents.filter((one) => one.type === type && !(request.product && one.corpus !== "product"));
  const [usual] = [...groupBy(peers, ({ path }) => folderOf(path))].sort(
    (left, right) => right[1].length - left[1].length,
  );
  const inPlane = project.hasPlane && PLANE_FOLDERS.get(type);
  const folder = request.folder ?? usual?.[0] ?? (inPlane ? `${PLANE}/${inPlane}` : "docs");
  const prefix = numberPrefix(model.documents.filter(({ path }) => folderOf(path) === folder));
  const path = childPath(folder, `${prefix}${slug}.md`);
  const id = request.id ?? `${type}-${slug}`;
  const holder = model.byId.get(id);
  if (holder)
    throw new Failure("conflict", `${holder.path} already has the id "${id}".`, "Choose another title, or --id.");
  if (existsSync(join(project.folder, path)))
    throw new Failure("conflict", `${path} exists.`, "Choose another title, or --dir.");

  const enveloped = request.product || (isUntyped({ path }) && readBaseline(readListed)?.governs(path));
  if (enveloped && !PRODUCT_TYPES.some((one) => one === type))
    throw new Failure(
      "usage",
      `A product document cannot have the type "${type}".`,
      `Use one of: ${PRODUCT_TYPES.join(", ")}.`,
    );
  const envelope = {
    corpus: "product",
    domain: "general",
    audiences: ["engineering"],
    authority: "informative",
    status: "draft",
    maturity: "proposed",
    visibility: "internal",
    summary: title,
    navigation: [],
    relations: [],
    subjects: [],
  };
  const text = fill(template, { type, ...(enveloped ? envelope : {}) }, title, id);
  const headings = new Set([...text.matchAll(/^#+ +(.*)/gm)].map(([, heading]) => heading?.toLowerCase()));
  const missing = (sections.get(type) ?? []).filter((heading) => !headings.has(heading.toLowerCase()));
  writeFile(project.folder, path, text + missing.map((heading) => `\n## ${heading}\n`).join(""));
  return { path, id };
}
