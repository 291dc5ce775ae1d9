// A rule, role, workflow, command, skill or decision, read without the Markdown pipeline.
import { forceOfStatus } from "../model/in-force.js";
import { markdownName, type RepoPath } from "../model/paths.js";
import { isMapping, type Mapping } from "../model/schemas/fields.js";
import type { Source } from "../model/source.js";
import { shorten } from "../model/wording.js";
import { Fields } from "./fields.js";
import { emptyBlockOf, splitFrontmatter } from "./frontmatter.js";
import type { Yaml } from "./yaml.js";

/** From the widest to the narrowest. */
const RULE_SCOPES = ["organisation", "team", "project", "phase"];
const SUMMARY_CHARACTERS = 160;

export interface Guidance {
  readonly path: RepoPath;
  readonly id?: string;
  readonly type?: string;
  readonly title: string;
  readonly summary: string;
  readonly body: string;
  /** False for a draft, and for what has been retired. */
  readonly inForce: boolean;
  readonly appliesTo: readonly string[];
  readonly scope: string;
  readonly phase?: string;
  /** The targets of its relations. */
  readonly related: readonly string[];
  readonly frontmatter: Mapping;
  readonly yaml?: Yaml;
}

export const isInForce = (fields: Fields): boolean => forceOfStatus(fields.word("status")) === "in-force";

/** Ours, and Cursor's and Claude Code's names for it. */
export const APPLIES_TO_KEYS = ["applies_to", "globs", "paths"];

/** A comma within braces parts nothing. */
export const appliesToOf = (fields: Fields): string[] =>
  APPLIES_TO_KEYS.flatMap((key) => fields.texts(key))
    .flatMap((list) => list.split(/\s*,\s*(?![^{}]*\})/))
    .filter(Boolean);

export function parseGuidance({ path, text }: Source): Guidance {
  const split = splitFrontmatter(text);
  const { yaml, markdown } = split;
  const body = markdown.slice(emptyBlockOf(split).length).trim();
  const fields = new Fields(yaml?.value);
  const heading = /^# +(.+)/m.exec(body)?.[1]?.trim();
  const title = fields.text("title") ?? heading ?? markdownName(path);
  const firstParagraph = /(?:^|\n\n)(\p{L}.*(?:\n.+)*)/u.exec(body)?.[1];
  const summary = fields.text("description", "summary") ?? shorten(firstParagraph ?? title, SUMMARY_CHARACTERS);
  const phase = fields.word("phase");
  const statedScope = fields.word("scope")?.replace(/^org(?:anization)?$/, "organisation");
  return {
    path,
    id: fields.text("id"),
    type: fields.word("type"),
    title,
    summary: summary.replace(/\s+/g, " "),
    body,
    inForce: isInForce(fields),
    appliesTo: appliesToOf(fields),
    scope: statedScope ?? (phase ? "phase" : "project"),
    phase,
    related: fields.each("relations").flatMap((relation) => relation.texts("target")),
    frontmatter: isMapping(yaml?.value) ? yaml.value : {},
    yaml,
  };
}

/** From the widest scope to the narrowest, which has the last word. Within a scope, rules for some paths come last. */
export function byScope(rules: readonly Guidance[]): Guidance[] {
  const scopeRank = ({ scope }: Guidance): number =>
    RULE_SCOPES.indexOf(RULE_SCOPES.includes(scope) ? scope : "project");
  const pathRank = ({ appliesTo }: Guidance): number => (appliesTo.length > 0 ? 2 : 1);
  return rules.toSorted((left, right) => scopeRank(left) - scopeRank(right) || pathRank(left) - pathRank(right));
}
