// The HTML attributes that could give a private file away, as global patterns with the space before each.

const NAMING_A_FILE = ["href", "src", "srcset", "poster", "data"];
const VALUE = String.raw`(?:"[^"]*"|'[^']*'|[^\s>]+)`;

const patternOf = (names: readonly string[]): RegExp =>
  new RegExp(String.raw`\s(?:${names.join("|")})\s*=\s*${VALUE}`, "gi");

/** Taken out of the HTML in a frontmatter field. */
export const FIELD_ATTRIBUTE = patternOf(NAMING_A_FILE);
/** Taken out of a tag that is shown as typed. */
export const TAG_ATTRIBUTE = patternOf([...NAMING_A_FILE, "xlink:href", "data-src", "action", "alt", "title"]);
