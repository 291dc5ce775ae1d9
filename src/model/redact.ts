// Takes secrets out of text that will be kept or passed on, and this machine's paths out of what a command printed.
import { findAssignments } from "./secrets/assignments.js";
import { findProviderTokens } from "./secrets/providers.js";
import type { FileSyntax } from "./secrets/reading.js";
import { repeatFinder } from "./secrets/repeats.js";
import { findShapes } from "./secrets/shapes.js";
import { mergeSpans, replaceSpans, type Span, textsAt } from "./span.js";

export const REDACTED = "[redacted]";

const SECRET_VARIABLE =
  /secret|token|passw(?:or)?d|passphrase|(?:api|access|private)[_-]?key|credential|_key$|_auth$|session_id|thread_id/i;
/** A shorter value may be an ordinary word or number, so it is not looked for. */
export const SHORTEST_EXACT_SECRET = 8;

export interface Known {
  /** Folders of this machine, each with what stands for it. */
  readonly folders: readonly (readonly [path: string, shown: string])[];
  /** Exact values to take out. */
  readonly secrets: readonly string[];
}

function findExact(text: string, secret: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length))
    spans.push({ start, end: start + secret.length });
  return spans;
}

/** Where a text's secrets are, in order. `secrets` are exact values to find as well, and none is empty. */
export function findSecrets(text: string, secrets: readonly string[], syntax: FileSyntax = "text"): Span[] {
  return mergeSpans([
    ...secrets.flatMap((secret) => findExact(text, secret)),
    ...findProviderTokens(text),
    ...findShapes(text),
    ...findAssignments(text, syntax),
  ]);
}

/** For what a person or an agent wrote. Its paths are part of what it says, so they stay. */
export function redactSecrets(text: string, secrets: readonly string[]): string {
  const found = findSecrets(text, secrets);
  const repeats = repeatFinder(textsAt(text, found))(text);
  return replaceSpans(text, mergeSpans([...found, ...repeats]), () => REDACTED);
}

function shortenFolder(text: string, path: string, shown: string): string {
  if (!text.includes(path)) return text;
  const escaped = path.replace(/[^\w/]/g, "\\$&");
  // `/home/ann` is no part of `/home/anna`, `/home/ann.old` or `/backup/home/ann`.
  return text.replace(new RegExp(String.raw`(?<![\w.-])(?:file://)?${escaped}(?![\w-]|\.\w)`, "g"), () => shown);
}

/** For what a command printed. It also shortens this machine's folders. */
export function redact(text: string, { folders, secrets }: Known): string {
  let result = redactSecrets(text, secrets);
  for (const [path, shown] of folders) result = shortenFolder(result, path, shown);
  return result;
}

/** The values of those environment variables whose names say that they are secret. */
export function environmentSecrets(environment: Readonly<Record<string, string | undefined>>): string[] {
  const named = Object.entries(environment).filter(([name]) => SECRET_VARIABLE.test(name));
  return named.map(([, value = ""]) => value).filter((value) => value.length >= SHORTEST_EXACT_SECRET);
}

/** A copy of plain data with every string in it passed through `clean`. */
export function mapStrings<Value>(value: Value, clean: (text: string) => string): Value {
  if (typeof value === "string") return clean(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, clean)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, clean)])) as Value;
}
