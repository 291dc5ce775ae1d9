// Reads a document's fields and relations as its collection says.
import type { TextSection } from "../markdown/outline.js";
import type { Collection } from "../model/collection.js";
import { lazy } from "../model/collections.js";
import { FILE_START } from "../model/diagnostic.js";
import type { Relation } from "../model/relations.js";
import { isMapping, toText } from "../model/schemas/fields.js";
import type { Source } from "../model/source.js";
import type { Yaml } from "./yaml.js";
import { findToken } from "./yaml-positions.js";

type Found = { readonly value: unknown; readonly path: readonly PropertyKey[] };

/** Every value at a key path. Lists on the way, and at its end, are looked into. */
export function valuesAt(root: unknown, keyPath: string): Found[] {
  const spread = ({ value, path }: Found): Found[] =>
    Array.isArray(value) ? value.map((item, at) => ({ value: item, path: [...path, at] })) : [{ value, path }];
  let found: Found[] = [{ value: root, path: [] }];
  for (const key of keyPath.toLowerCase().split("."))
    found = found.flatMap(({ value, path }) =>
      isMapping(value) && Object.hasOwn(value, key) ? spread({ value: value[key], path: [...path, key] }) : [],
    );
  return found;
}

const textsAt = (root: unknown, keyPath: string): string[] =>
  valuesAt(root, keyPath).flatMap(({ value }) => toText(value)?.trim() || []);

function pathParts(path: string): Map<string, string | undefined> {
  const [name = "", folder = "", parent = ""] = path.split("/").reverse();
  const number = /\d+/.exec(name)?.[0].replace(/^0+(?=\d)/, "");
  return new Map(Object.entries({ file: name.replace(/(?:\.[A-Za-z]+){1,2}$/, ""), folder, parent, number }));
}

/** The part of `written` that stands for `{value}`, or all of it if the pattern does not fit. */
function pick(written: string, pattern: string): string {
  const literal = (part: string): string => part.replace(/[.+?^${}()|[\]\\]/g, "\\$&").replace("*", ".*?");
  const [before = "", after = ""] = pattern.split("{value}");
  const fits = new RegExp(`^${literal(before)}(.+?)${literal(after)}$`, "i");
  return (written.length < 200 ? fits.exec(written)?.[1] : undefined) ?? written;
}

export interface Collected {
  read(name: keyof Collection["fields"]): string | undefined;
  readonly relations: readonly Relation[];
  readonly type?: string;
  /** The key path of the value that the id is made from. */
  readonly idPath?: readonly PropertyKey[];
}

export function readCollected(
  collection: Collection,
  source: Source,
  yaml: Yaml | undefined,
  sections: readonly TextSection[],
): Collected {
  const root = yaml?.value;
  const parts = pathParts(source.path);
  const lines = lazy(() => source.text.split("\n"));

  /** Undefined if something that it names is absent. */
  function fill(template: string, value?: string): string | undefined {
    let complete = true;
    const filled = template.replace(/\{([^{}]+)\}/g, (_, name: string) => {
      const found = name === "value" ? value : parts.has(name) ? parts.get(name) : textsAt(root, name)[0];
      complete &&= found !== undefined;
      return found ?? "";
    });
    return complete ? filled : undefined;
  }

  function read(name: keyof Collection["fields"]): string | undefined {
    const from = collection.fields[name];
    if (!from || from.includes("{")) return from && fill(from);
    if (!from.startsWith("#")) return textsAt(root, from).join(", ") || undefined;
    const heading = from.replace(/^#+\s*/, "").toLowerCase();
    const line = sections
      .find((section) => section.heading.toLowerCase() === heading)
      ?.text.trim()
      .split("\n")[0];
    // "Superseded by ADR 5" is the status "superseded".
    return (name === "status" ? line?.match(/[\p{L}-]+/u)?.[0] : line) || undefined;
  }

  const relations = collection.relations.flatMap(({ key, type, match, target: template }) =>
    valuesAt(root, key).flatMap(({ value, path }) => {
      const start = yaml?.locate(path) ?? FILE_START;
      const items = (toText(value) ?? "").split(",").flatMap((item) => item.trim() || []);
      return items.map((written): Relation => {
        const picked = match ? pick(written, match) : written;
        const target = (template && fill(template, picked)) ?? picked;
        const at = (items.length > 1 && findToken(lines(), start, written)) || start;
        return { type, target, written: target === written ? undefined : written, ...at };
      });
    }),
  );
  const idKey = /\{([^{}]+)\}/.exec(collection.fields.id ?? "")?.[1] ?? collection.fields.id ?? "id";
  return {
    read,
    relations,
    type: collection.type && fill(collection.type)?.toLowerCase(),
    idPath: valuesAt(root, idKey)[0]?.path,
  };
}
