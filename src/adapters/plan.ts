// From the plane's sources and the enabled adapters to every file that should be generated.
import { DEFAULT_SETTINGS } from "../model/default-settings.js";
import { Failure } from "../model/failure.js";
import type { Wanted } from "../model/manifest.js";
import { childPath, folderOf, INSTRUCTIONS_FILE, PLANE, type RepoPath } from "../model/paths.js";
import type { Settings } from "../model/schemas/config.js";
import type { OutputSpec } from "../model/schemas/extension.js";
import { isMapping, type Mapping } from "../model/schemas/fields.js";
import { shorten, slugOf } from "../model/wording.js";
import type { Extension } from "../parse/extension.js";
import { expandBraces, tidyPattern } from "../validate/path-patterns.js";
import { formatFile } from "./formats.js";
import { instructionsBody } from "./instructions.js";
import { type Placing, placeProse } from "./prose.js";
import type { Named, Skill, Sources } from "./sources.js";

/** The least that any tool accepts. */
const DESCRIPTION_LENGTH = 1024;
/** Frontmatter that places a skill in our graph, and means nothing to a tool. */
const OUR_FIELDS =
  /^(?:id|type|domain|status|owner|relations|tags|summary|title|updated|created|order|visibility|keywords)$/;

/** A bare folder means all below it here, and nothing to the tools. */
const toGlob = (pattern: string): string =>
  tidyPattern(pattern) + (pattern.endsWith("/") || !/[*?]|[^/]\.[\w{},]+$/.test(pattern) ? "/**" : "");

function fill(template: unknown, values: Mapping): unknown {
  if (Array.isArray(template)) return template.map((item) => fill(item, values));
  if (isMapping(template))
    return Object.fromEntries(Object.entries(template).map(([key, inner]) => [key, fill(inner, values)]));
  if (typeof template !== "string") return template;
  const whole = /^\{(\w+)\}$/.exec(template)?.[1];
  if (whole && Object.hasOwn(values, whole)) return values[whole];
  return template.replace(/\{(\w+)\}/g, (same, name) => (Object.hasOwn(values, name) ? String(values[name]) : same));
}

function render(spec: OutputSpec, path: string, source: string, values: Mapping, own: Mapping = {}): string {
  const format = (body: unknown): string => {
    const all = { ...values, body };
    return formatFile(
      path,
      source,
      { ...own, ...(fill(spec.fields ?? {}, all) as Mapping) },
      String(fill(spec.body ?? "{body}", all)),
      spec.bare ?? [],
    );
  };
  const whole = format(values.body);
  const fits = whole.length <= (spec.limit ?? whole.length) || spec.each === "instructions";
  return fits ? whole : format(`Read \`${source}\` in full, and follow it.`);
}

function filesOf(spec: OutputSpec, item: Named | Skill, pathOfId: Placing["pathOfId"]): [RepoPath, Wanted][] {
  const name = slugOf(item.name, "-", 64) || "unnamed";
  const path = spec.path.replaceAll("{name}", name) as RepoPath;
  const isSkill = "files" in item;
  const globs = item.appliesTo.flatMap(expandBraces).map(toGlob);
  const prose = placeProse(item, { to: isSkill ? undefined : path, pathOfId, imports: isSkill });
  const values = {
    name,
    description: shorten(item.summary, DESCRIPTION_LENGTH),
    body: prose.replaceAll("$ARGUMENTS", () => spec.arguments ?? "$ARGUMENTS"),
    globs,
    glob_list: globs.join(","),
    escaped_globs: globs.map((glob) => glob.replace(/[[\]]/g, "\\$&")),
  };
  const own = isSkill
    ? Object.fromEntries(Object.entries(item.frontmatter).filter(([key]) => !OUR_FIELDS.test(key)))
    : {};
  const beside = (isSkill ? item.files : []).map(
    ({ name: file, path: source, bytes, executable }): [RepoPath, Wanted] => [
      childPath(folderOf(path), file),
      { content: bytes, source, executable },
    ],
  );
  return [[path, { content: Buffer.from(render(spec, path, item.path, values, own)), source: item.path }], ...beside];
}

export function planAdapters(
  settings: Settings,
  extensions: readonly Extension[],
  sources: Sources,
): Map<RepoPath, Wanted> {
  const { rules, roles, workflows, commands, skills } = sources;
  const paths = new Map([...rules, ...roles, ...workflows, ...commands, ...skills].map(({ id, path }) => [id, path]));
  const pathOfId = (id: string): string | undefined => paths.get(id);
  const items = {
    rule: rules.filter(({ appliesTo, phase }) => appliesTo.length > 0 && !phase),
    role: roles,
    skill: skills,
    // The tools have commands of their own called review and plan.
    command: [
      ...commands,
      ...workflows.map((one) => ({ ...one, name: `ai ${one.name}`, body: `${one.body}\n\nThe task: $ARGUMENTS` })),
    ],
  };
  const wanted = new Map<RepoPath, Wanted>();
  function add(path: RepoPath, file: Wanted): void {
    const other = wanted.get(path);
    if (other && !(other.content && file.content?.equals(other.content)))
      throw new Failure(
        "usage",
        `Both ${other.source} and ${file.source} would be written to ${path}.`,
        "Rename one of the two.",
      );
    wanted.set(path, file);
  }
  for (const { id, outputs, hooks } of extensions) {
    for (const spec of outputs ?? []) {
      if (spec.each !== "instructions") {
        for (const [path, file] of items[spec.each].flatMap((item) => filesOf(spec, item, pathOfId))) add(path, file);
        continue;
      }
      const body = spec.body ? "" : instructionsBody(settings.name ?? undefined, sources, { to: spec.path, pathOfId });
      const content = Buffer.from(render(spec, spec.path, `${PLANE}/`, { body }));
      add(spec.path as RepoPath, { content, source: INSTRUCTIONS_FILE, limit: spec.limit ?? undefined });
    }
    const hook = settings.sync?.hook_command ?? DEFAULT_SETTINGS.sync.hook_command;
    if (hooks && settings.sync?.hooks)
      add(hooks.path as RepoPath, { settings: fill(hooks.settings, { hook }) as Mapping, source: id });
  }
  return wanted;
}
