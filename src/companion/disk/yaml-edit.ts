// Edits top-level keys of a YAML file in place. Comments, layout and every other key keep their bytes.
import { isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { Failure } from "../../model/failure.js";
import { toList } from "../../model/schemas/fields.js";

/** Adds to a list in brackets after its last item, which lies at `start` to `end`, in the layout that it has. */
function extendFlowList(text: string, [start = 0, end = 0]: readonly number[], items: readonly string[]): string {
  const added = items.map((item) => JSON.stringify(item));
  const indent = text.slice(text.lastIndexOf("\n", start) + 1, start);
  const [line, comma = "", comment = "", lineEnd] = /^([ \t]*,)?([ \t]*(?:#.*)?)(\r?\n)/.exec(text.slice(end)) ?? [];
  if (!line || indent.trim()) return `${text.slice(0, end)}, ${added.join(", ")}${text.slice(end)}`;
  const lines = added.map((item) => lineEnd + indent + item).join(",");
  return `${text.slice(0, end)}${comma || ","}${comment}${lines}${comma && ","}${lineEnd}${text.slice(end + line.length)}`;
}

/** A list is added to what the key has; text replaces it. */
export function editYaml(text: string, key: string, change: string | readonly string[]): string {
  const document = parseDocument(text, { schema: "failsafe" });
  const map = document.contents;
  if (!isMap(map) || document.errors.length > 0)
    throw new Failure("refused", "The file is not valid YAML, so it was not edited.", "Run `docs lint`.");
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const splice = (from: number, to: number, added: string): string => text.slice(0, from) + added + text.slice(to);
  const pair = map.items.find((item) => isScalar(item.key) && String(item.key.value).toLowerCase() === key);

  if (!pair) {
    if (!map.flow) return `${text}${text.endsWith("\n") ? "" : lineEnd}${key}: ${JSON.stringify(change)}${lineEnd}`;
    const opening = (map.range?.[0] ?? 0) + 1;
    return splice(opening, opening, `${lineEnd}  ${JSON.stringify(key)}: ${JSON.stringify(change)},`);
  }
  const { value } = pair;
  const [start = 0, end = 0] = isNode(value) ? (value.range ?? []) : [];
  if (typeof change !== "string" && isSeq(value) && !value.flow) {
    const indent = text.slice(text.lastIndexOf("\n", start) + 1, start);
    const lines = change.map((item) => `${indent}- ${JSON.stringify(item)}${lineEnd}`).join("");
    return splice(end, end, text[end - 1] === "\n" ? lines : lineEnd + lines);
  }
  const last = isSeq(value) ? value.items.at(-1) : undefined;
  if (typeof change !== "string" && isNode(last) && last.range) return extendFlowList(text, last.range, change);
  const earlier = isNode(value) && !/^(?:~|null)$/.test(text.slice(start, end)) ? toList(value.toJSON()) : [];
  const written = JSON.stringify(typeof change === "string" ? change : [...earlier, ...change]);
  const after = text[end - 1] === "\n" ? lineEnd : text[end] === "#" ? " " : "";
  return splice(start, end, `${text[start - 1] === ":" ? " " : ""}${written}${after}`);
}
