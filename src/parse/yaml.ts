// The one YAML reader. Keys are lower-cased, scalars stay as typed, and a broken file gives what can be read of it.

import {
  boolCoreTag,
  constructFromEvents,
  defineScalarTag,
  type Event,
  FAILSAFE_SCHEMA,
  mergeTag,
  NOT_RESOLVED,
  nullCoreTag,
  parseEvents,
  YAMLException,
} from "js-yaml";
import { lazy } from "../model/collections.js";
import { FILE_START, type Position } from "../model/diagnostic.js";
import { LIMITS } from "../model/limits.js";
import { lineIndex } from "../model/line-index.js";
import type { Mapping } from "../model/schemas/fields.js";
import { type Locate, yamlLocator } from "./yaml-positions.js";

export interface YamlError extends Position {
  readonly message: string;
  readonly fix: string;
}

export interface Yaml {
  readonly text: string;
  readonly value: unknown;
  readonly error?: YamlError;
  readonly locate: Locate;
}

// Only a number that prints back as typed is a number: `010` and `1.10` are ids and versions.
const exactNumber = defineScalarTag("tag:yaml.org,2002:float", {
  implicit: true,
  implicitFirstChars: [..."-0123456789"],
  resolve: (source) =>
    Number.isFinite(Number(source)) && String(Number(source)) === source ? Number(source) : NOT_RESOLVED,
  identify: (value) => typeof value === "number",
});

const OPTIONS = {
  schema: FAILSAFE_SCHEMA.withTags(nullCoreTag, boolCoreTag, exactNumber, mergeTag),
  maxAliases: LIMITS.yamlAliases,
};

const scan = (text: string): Event[] => parseEvents(text, { maxDepth: LIMITS.nesting });

const isPlainKey = (key: string): boolean => key === key.toLowerCase() && key !== "__proto__";

function lowerKeys(root: unknown, keepCase: boolean): unknown {
  let values = 0;
  function visit(value: unknown, depth: number): unknown {
    if (++values > LIMITS.yamlValues || depth > LIMITS.nesting)
      throw new YAMLException("it is too large or too deep once its aliases are expanded");
    if (typeof value !== "object" || value === null) return value;
    // In place, since most keys are lower-case already.
    const items = value as Mapping;
    let isLower = true;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      isLower &&= typeof key === "number" || keepCase || isPlainKey(key);
      const item = items[key];
      const lowered = visit(item, depth + 1);
      if (lowered !== item && key !== "__proto__") items[key] = lowered;
    }
    if (isLower) return value;
    const lowered: Mapping = {};
    for (const key in items) {
      const lower = key.toLowerCase();
      if (Object.hasOwn(lowered, lower)) throw new YAMLException(`duplicated mapping key "${lower}"`);
      if (lower !== "__proto__") lowered[lower] = items[key];
    }
    return lowered;
  }
  return visit(root, 0);
}

/** Records are JSON as a program wrote it. If it prints back the same, no key was repeated and no number respelt. */
function readCanonicalJson(text: string): unknown {
  try {
    const value: unknown = text.startsWith('{\n  "') ? JSON.parse(text) : undefined;
    return value && JSON.stringify(value, null, 2) === text.trimEnd() ? value : undefined;
  } catch {
    return undefined;
  }
}

function read(text: string, events = () => scan(text), keepCase = false): unknown {
  const json = readCanonicalJson(text);
  if (json) return lowerKeys(json, keepCase);
  const [first, ...others] = constructFromEvents(events(), { ...OPTIONS, source: text }).filter(
    (document) => document !== null,
  );
  if (others.length > 0) throw new YAMLException("it holds more than one document");
  return lowerKeys(first, keepCase);
}

/** Reads each top-level key on its own. The first of a repeated key wins, and a broken one-line value is text. */
function salvage(text: string): Mapping {
  const found = new Map<string, unknown>();
  for (const chunk of text.split(/^(?=[A-Za-z][\w-]*:(?:\s|$))/m)) {
    const [, name, rest = ""] = /^([A-Za-z][\w-]*):(\s.*|$)/s.exec(chunk) ?? [];
    const key = name?.toLowerCase();
    if (key === undefined || found.has(key)) continue;
    try {
      found.set(key, (read(chunk) as Mapping)[key]);
    } catch {
      found.set(key, rest.trim());
    }
  }
  return Object.fromEntries(found);
}

function explain(error: YAMLException, text: string): YamlError {
  const conflict = text.search(/^<{7} /m);
  if (conflict >= 0)
    return { ...lineIndex(text)(conflict), message: "it holds merge-conflict markers", fix: "Resolve the conflict." };
  const at = { line: (error.mark?.line ?? 0) + 1, column: (error.mark?.column ?? 0) + 1 };
  const line = text.split("\n")[at.line - 1] ?? "";
  const [, key, value] =
    /^\s*(?:- )?([\w-]+): +([^\s"'].*?)\s*$/.exec(line) ?? /^\s*()- +([^\s"'].*?)\s*$/.exec(line) ?? [];
  if (error.reason.startsWith("duplicated"))
    return { ...at, message: key ? `"${key}" is given twice` : error.reason, fix: "Keep one of the two." };
  if (/^\s*(?:```|~~~)/.test(text))
    return { ...FILE_START, message: "it is wrapped in a Markdown fence", fix: "Remove the lines of backticks." };
  const noBreak = text.search(/^[ \w"-]*:?\u00a0/m);
  if (noBreak >= 0)
    return {
      ...lineIndex(text)(noBreak),
      message: "this line has a no-break space where a plain one must be",
      fix: "Type the space again.",
    };
  if (/^ *\t/.test(line)) return { ...at, message: "a tab is used to indent", fix: "Indent with spaces." };
  if (value && /^[@`%*&!]|: |^\[.*@/.test(value)) {
    const quoted = /^\[.*\]$/.test(value)
      ? value
          .slice(1, -1)
          .split(",")
          .map((item) => item.trim())
      : value;
    return {
      ...at,
      message: "this value needs quotes",
      fix: `Write ${key ? `${key}:` : "-"} ${JSON.stringify(quoted)}`,
    };
  }
  return {
    ...at,
    message: error.reason,
    fix: "Check the indentation, quotes and brackets on this line and the one above.",
  };
}

/** `keepCase` is for text whose keys are passed on to another program. */
export function parseYaml(text: string, { keepCase = false } = {}): Yaml {
  const events = lazy(() => scan(text));
  const locate = yamlLocator(text, events);
  try {
    return { text, value: read(text, events, keepCase), locate };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { text, value: salvage(text), error: explain(error, text), locate };
  }
}
