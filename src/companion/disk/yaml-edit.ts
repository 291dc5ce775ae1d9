// Edits top-level keys of a YAML file in place. Comments, layout and every other key keep their bytes.
import { isMap, isNode, isScalar, isSeq, parseDocument, type YAMLMap } from "yaml";
import { lineEndOf } from "../../adapters/line-ends.js";
import { Failure } from "../../model/failure.js";
import { toList } from "../../model/schemas/fields.js";

type Change = string | readonly string[];

const splice = (text: string, from: number, to: number, added: string): string =>
  text.slice(0, from) + added + text.slice(to);

/** What stands before `offset` on its line. */
const lineBefore = (text: string, offset: number): string => text.slice(text.lastIndexOf("\n", offset) + 1, offset);

function addKey(text: string, map: YAMLMap, key: string, change: Change): string {
  const lineEnd = lineEndOf(text);
  if (map.flow) {
    const afterBrace = (map.range?.[0] ?? 0) + 1;
    return splice(text, afterBrace, afterBrace, `${lineEnd}  ${JSON.stringify(key)}: ${JSON.stringify(change)},`);
  }
  const ended = text.endsWith("\n") ? text : text + lineEnd;
  return `${ended}${key}: ${JSON.stringify(change)}${lineEnd}`;
}

/** Adds to a list of `- item` lines, which lies at `start` to `end`. */
function extendBlockList(text: string, [start = 0, end = 0]: readonly number[], items: readonly string[]): string {
  const lineEnd = lineEndOf(text);
  const indent = lineBefore(text, start);
  const lines = items.map((item) => `${indent}- ${JSON.stringify(item)}${lineEnd}`).join("");
  return splice(text, end, end, text[end - 1] === "\n" ? lines : lineEnd + lines);
}

/** Adds to a list in brackets after its last item, which lies at `start` to `end`, in the layout that it has. */
function extendFlowList(text: string, [start = 0, end = 0]: readonly number[], items: readonly string[]): string {
  const added = items.map((item) => JSON.stringify(item));
  const indent = lineBefore(text, start);
  const restOfLine = /^([ \t]*,)?([ \t]*(?:#.*)?)(\r?\n)/.exec(text.slice(end));
  const hasOwnLine = restOfLine !== null && indent.trim() === "";
  if (!hasOwnLine) return splice(text, end, end, `, ${added.join(", ")}`);

  const [rest, comma, comment, lineEnd] = restOfLine;
  const lines = added.map((item) => lineEnd + indent + item).join(",");
  // A list that ended with a comma still does.
  const written = comma ? `${comma}${comment}${lines},` : `,${comment}${lines}`;
  return splice(text, end, end + rest.length, written + lineEnd);
}

/** Writes a value at `start` to `end`, kept apart from the key before it and from the comment or line after it. */
function replaceValue(text: string, [start = 0, end = 0]: readonly number[], value: unknown): string {
  let written = JSON.stringify(value);
  if (text[start - 1] === ":") written = ` ${written}`;
  if (text[end - 1] === "\n") written += lineEndOf(text);
  else if (text[end] === "#") written += " ";
  return splice(text, start, end, written);
}

/** A list is added to what the key has; text replaces it. */
export function editYaml(text: string, key: string, change: Change, name = "The contract"): string {
  const document = parseDocument(text, { schema: "failsafe" });
  const map = document.contents;
  if (!isMap(map) || document.errors.length > 0)
    throw new Failure(
      "refused",
      `${name} is not valid YAML, so nothing was written.`,
      "Fix it, and run the command again.",
    );
  const pair = map.items.find((item) => isScalar(item.key) && String(item.key.value).toLowerCase() === key);
  if (!pair) return addKey(text, map, key, change);

  const { value } = pair;
  const range = value?.range ?? [];
  if (typeof change === "string") return replaceValue(text, range, change);
  if (isSeq(value)) {
    if (!value.flow) return extendBlockList(text, range, change);
    const last = value.items.at(-1);
    if (isNode(last) && last.range) return extendFlowList(text, last.range, change);
  }
  const isNull = !value || /^(?:~|null)$/.test(text.slice(range[0], range[1]));
  const earlier = isNull ? [] : toList(value.toJSON());
  return replaceValue(text, range, [...earlier, ...change]);
}
