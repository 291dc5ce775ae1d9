// Finds what a contract seems to say and the gate would not enforce: a misspelt key, a pattern of another language.
import { distance } from "fastest-levenshtein";
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import { type ContractShape, contractSchema, IGNORED_CONTRACT_KEYS } from "../model/schemas/contract.js";
import { isMapping, type Mapping } from "../model/schemas/fields.js";
import { skipReason, skipsOtherCommands } from "../model/skipped-commands.js";
import { ISOLATION_STRATEGIES, READ_ONLY } from "../model/task.js";
import { suggest } from "../model/wording.js";
import type { Fields } from "./fields.js";
import { misreadCommands } from "./misread-commands.js";
import type { Yaml } from "./yaml.js";

interface Doubt {
  readonly path: readonly PropertyKey[];
  /** Set where the key is at fault, and not its value. */
  readonly part?: "key";
  readonly message: string;
  readonly fix: string;
}

const KNOWN_KEYS = [...Object.keys(contractSchema.def.shape), ...IGNORED_CONTRACT_KEYS];

/** The keys that the gate enforces, with the other names that people give them. Names are compared as `bare` ones. */
const OTHER_NAMES: Readonly<Partial<Record<keyof ContractShape, RegExp>>> = {
  target_files: /^(?:target|allow(?:ed)?)(?:file|path|glob|pattern|dir|folder)?$/,
  forbidden_files:
    /^(?:forbid(?:d?en)?|deny|denied|disallowed|protected|excluded?)(?:file|path|glob|pattern|dir|folder)?$/,
  commands: /^(?:test|verify|verification|validation|required)?(?:command|cmd)$/,
  acceptance_tests: /^accept(?:ance)?(?:criteria|criterion)?$/,
  depends_on: /^(?:depend|dependencie|dependency|dep)$/,
  isolation_strategy: /^(?:isolation|readonly)$/,
  sensors: /^sensor$/,
  risk: /^risk(?:level|tier)$/,
};

/** Without separators or a plural: `forbidden-files` and `forbiddenFile` are both `forbiddenfile`. */
const bare = (key: string): string => key.replace(/[^a-z\d]/g, "").replace(/s$/, "");
const sortedLetters = (word: string): string => [...word].sort().join("");

/** Too many other words are one letter away from a shorter name. */
const SHORTEST_GUESSED_NAME = 5;
const LONG_NAME = 10;

/** One wrong letter, two in a long name, or letters in the wrong order. `comments` is no slip for `commands`. */
function isSlip(typed: string, known: string): boolean {
  if (known.length < SHORTEST_GUESSED_NAME) return typed === known;
  const allowed = known.length < LONG_NAME ? 1 : 2;
  return distance(typed, known) <= allowed || sortedLetters(typed) === sortedLetters(known);
}

function meantKey(key: string): string | undefined {
  const typed = bare(key);
  const [byOtherName] = Object.entries(OTHER_NAMES).find(([, names]) => names.test(typed)) ?? [];
  return byOtherName ?? KNOWN_KEYS.find((known) => isSlip(typed, bare(known)));
}

function doubtfulKeys(terms: Mapping): Doubt[] {
  const unknown = Object.keys(terms).filter((key) => !KNOWN_KEYS.includes(key));
  return unknown.flatMap((key): Doubt[] => {
    const meant = meantKey(key);
    if (meant) {
      const message = `"${key}" is not a known key, so the gate would not enforce it.`;
      return [{ path: [key], part: "key", message, fix: `Did you mean "${meant}"?` }];
    }
    const value = terms[key];
    if (!isMapping(value)) return [];
    const nested = Object.keys(value).filter((inner) => Object.hasOwn(OTHER_NAMES, inner));
    return nested.map((inner) => ({
      path: [key, inner],
      part: "key",
      message: `"${inner}" lies under "${key}", so the gate would not enforce it.`,
      fix: `Move "${inner}" to the top level.`,
    }));
  });
}

function doubtfulIsolation(fields: Fields<ContractShape>): Doubt[] {
  const key = "isolation_strategy";
  const isolation = fields.word(key);
  if (!isolation || ISOLATION_STRATEGIES.includes(isolation)) return [];
  const fix = /read.?only|research/.test(isolation)
    ? `Did you mean "${READ_ONLY}"?`
    : suggest(isolation, ISOLATION_STRATEGIES, `Use one of: ${ISOLATION_STRATEGIES.join(", ")}.`);
  return [{ path: [key], message: `"${key}" cannot be "${isolation}".`, fix }];
}

/** What a scope entry is, if it is a pattern that would match no file. An entry with spaces may be prose. */
function foreignPattern(entry: string): string | undefined {
  if (/\s/.test(entry)) return undefined;
  if (/^\^|\$$|\.\*\\\./.test(entry)) return "a regular expression";
  if (/[@+!?*]\([^)]*\)/.test(entry)) return "an extended glob";
  const bracesMatch = entry.split("{").length === entry.split("}").length;
  return bracesMatch ? undefined : "a pattern with an unmatched brace";
}

function doubtfulPatterns(fields: Fields<ContractShape>, key: "target_files" | "forbidden_files"): Doubt[] {
  return fields.texts(key).flatMap((entry, index) => {
    const path = [key, index];
    const kind = foreignPattern(entry);
    if (kind) {
      const fix = "Write it with *, ** and {a,b}, such as src/**/*.{js,ts}.";
      return { path, message: `"${entry}" is ${kind}, which the gate cannot read.`, fix };
    }
    if (key === "forbidden_files" && entry.startsWith("!")) {
      const fix = 'Leave out the "!" to forbid the path. To allow it, forbid only the paths around it.';
      return { path, message: `"${entry}" cannot be an exception to what is forbidden.`, fix };
    }
    return [];
  });
}

function doubtfulCommands(fields: Fields<ContractShape>): Doubt[] {
  return fields.texts("commands").flatMap((command, index) => {
    if (!skipsOtherCommands(command)) return [];
    const message = `All the commands of this entry would be skipped, since ${skipReason(command)}.`;
    return { path: fields.pathTo("commands", index), message, fix: "Give that part an entry of its own." };
  });
}

export function findDoubts(yaml: Yaml, fields: Fields<ContractShape>, file: RepoPath): Diagnostic[] {
  if (yaml.error || !isMapping(yaml.value)) return [];
  const doubts = [
    ...doubtfulKeys(yaml.value),
    ...doubtfulIsolation(fields),
    ...doubtfulPatterns(fields, "target_files"),
    ...doubtfulPatterns(fields, "forbidden_files"),
    ...doubtfulCommands(fields),
  ];
  const diagnostics = doubts.map(({ path, part, message, fix }) =>
    diagnostic("contract-invalid", file, yaml.locate(path, part), message, fix),
  );
  return [...diagnostics, ...misreadCommands(yaml, fields.pathTo("commands"), "contract-invalid", file)];
}
