// Adds to a file that others also write, and takes out again, leaving every other byte as it is.
import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import type { Addition, KeyPath, Wanted } from "../model/manifest.js";
import { isMapping, type Mapping } from "../model/schemas/fields.js";

const plain = (node: Node): unknown => JSON.parse(JSON.stringify(getNodeValue(node)));
const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** Throws a SyntaxError if the text is not one JSON object. Comments are allowed. */
function nodeAt(text: string, path: KeyPath): Node | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  if (errors.length > 0 || root?.type !== "object") throw new SyntaxError("it is not a JSON object");
  return findNodeAtLocation(root, [...path]);
}

/** A member goes in first, where no comma or comment of another's is in the way. */
function insert(text: string, { offset, children: [first] = [] }: Node, value: unknown, key?: string): string {
  const gap = first ? (/(?:\r?\n)?[ \t]*$/.exec(text.slice(offset + 1, first.offset))?.[0] ?? "") : "";
  const json = gap.includes("\n") ? JSON.stringify(value, null, 2).replaceAll("\n", gap) : JSON.stringify(value);
  const at = first?.offset ?? offset + 1;
  return `${text.slice(0, at)}${key === undefined ? "" : `${JSON.stringify(key)}: `}${json}${first ? `,${gap}` : ""}${text.slice(at)}`;
}

function remove(text: string, node: Node): string {
  const siblings = node.parent?.children ?? [];
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(node) + step]);
  const end = node.offset + node.length;
  if (after) return text.slice(0, node.offset) + text.slice(end).replace(/^\s*,\s*/, "");
  return (before ? text.slice(0, node.offset).replace(/,\s*$/, "") : text.slice(0, node.offset)) + text.slice(end);
}

function addSettings(current: string | undefined, settings: Mapping): { text: string; added: Addition } {
  let text = current?.trim() ? current : "{}";
  const [items, created]: [[KeyPath, unknown][], KeyPath[]] = [[], current === undefined ? [[]] : []];
  function note(value: unknown, path: KeyPath): void {
    created.push(path);
    if (Array.isArray(value)) for (const item of value) items.push([path, item]);
    else if (isMapping(value)) for (const [key, inner] of Object.entries(value)) note(inner, [...path, key]);
  }
  function merge(value: unknown, path: KeyPath): void {
    const node = nodeAt(text, path);
    const kind = Array.isArray(value) ? "array" : isMapping(value) ? "object" : node?.type;
    if (!node) {
      text = insert(text, nodeAt(text, path.slice(0, -1)) as Node, value, path.at(-1));
      note(value, path);
    } else if (node.type !== kind) throw new SyntaxError(`its "${path.join(".")}" is not an ${kind}`);
    else if (isMapping(value)) for (const [key, inner] of Object.entries(value)) merge(inner, [...path, key]);
    else
      for (const item of Array.isArray(value) ? value : []) {
        if (node.children?.some((child) => isDeepStrictEqual(plain(child), item))) continue;
        text = insert(text, nodeAt(text, path) as Node, item);
        items.push([path, item]);
      }
  }
  merge(settings, []);
  return { text: current?.trim() ? text : `${JSON.stringify(JSON.parse(text), null, 2)}\n`, added: { items, created } };
}

function addLines(current: string | undefined, lines: readonly string[]): { text: string; added: Addition } {
  const text = current ?? "";
  const tidy = (line: string): string => line.trim().replace(/^\/|\/$/g, "");
  const present = new Set(text.split("\n").map(tidy));
  const missing = lines
    .filter((line) => !present.has(tidy(line)))
    .map((line) => `${line}\n`)
    .join("");
  const addition = missing && (text && !text.endsWith("\n") ? "\n" : "") + missing;
  return {
    text: text + addition.replaceAll("\n", lineEndOf(text)),
    added: { text: addition, created: current === undefined ? [[]] : [] },
  };
}

export const addTo = (
  current: string | undefined,
  { settings = {}, lines }: Wanted,
): { text: string; added: Addition } => (lines ? addLines(current, lines) : addSettings(current, settings));

/** Undefined if the file was ours alone. What somebody has changed or added since stays. */
export function takeOut(current: string, { items = [], text: addition, created }: Addition): string | undefined {
  let text = current;
  const wasOurs = created.some((path) => path.length === 0);
  if (addition !== undefined) {
    const block = addition.replaceAll("\n", lineEndOf(text));
    // Where lines have followed ours, the line end that we gave to the one before must stay.
    text = text.endsWith(block) ? text.slice(0, text.length - block.length) : text.replace(block.trimStart(), "");
    return wasOurs && !text ? undefined : text;
  }
  for (const [path, item] of items) {
    const node = nodeAt(text, path)?.children?.find((child) => isDeepStrictEqual(plain(child), item));
    if (node) text = remove(text, node);
  }
  const isEmpty = (node: Node | undefined): boolean => !node?.children?.length;
  const holdsOthers = (): boolean =>
    nodeAt(text, [])?.children?.some(({ children }) => !isEmpty(children?.[1])) ?? false;
  for (const path of created.toReversed()) {
    const node = nodeAt(text, path);
    // A value such as `version` stays where others have put their settings in a file that we began.
    if (node?.parent && isEmpty(node) && (node.children || !wasOurs || !holdsOthers()))
      text = remove(text, node.parent);
  }
  return wasOurs && isEmpty(nodeAt(text, [])) ? undefined : text;
}
