// A generated file in the form that its name calls for.
import type { Mapping } from "../model/schemas/fields.js";

export const bannerFor = (source: string): string =>
  `GENERATED FROM ${source} by \`ai sync\`. Edit the source, not this file.`;

/** A JSON value is also YAML, and a JSON string is also TOML. */
const quoted = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function yamlField(key: string, value: unknown, isBare: boolean): string {
  const name = /^[\w-]+$/.test(key) ? key : quoted(key);
  if (Array.isArray(value) && value.length > 0)
    return `${name}:${value.map((item) => `\n  - ${quoted(item)}`).join("")}`;
  return `${name}: ${isBare ? String(value).replace(/\s+/g, " ") : quoted(value)}`;
}

/** Frontmatter starts at the first byte, as the tools demand, so the banner goes below it. */
export function formatFile(
  path: string,
  source: string,
  fields: Mapping,
  body: string,
  bare: readonly string[],
): string {
  const entries = Object.entries(fields);
  if (path.endsWith(".toml"))
    return `# ${bannerFor(source)}\n${entries.map(([key, value]) => `${key} = ${quoted(value)}\n`).join("")}`;
  const frontmatter = entries.map(([key, value]) => `${yamlField(key, value, bare.includes(key))}\n`).join("");
  return `${frontmatter && `---\n${frontmatter}---\n`}<!-- ${bannerFor(source)} -->\n\n${body}\n`;
}
