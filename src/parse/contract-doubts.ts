// Finds what a contract seems to say and the gate would not enforce: a misspelt key, a pattern of another language.
import { distance } from "fastest-levenshtein";
import { type Diagnostic, diagnostic, type Position } from "../model/diagnostic.js";
import type { RepoPath } from "../model/paths.js";
import { contractSchema } from "../model/schemas/contract.js";
import { isMapping, type Mapping } from "../model/schemas/fields.js";
import { skipReason, skipsOtherCommands } from "../model/skipped-commands.js";
import { type Contract, ISOLATION_STRATEGIES, READ_ONLY } from "../model/task.js";
import { suggest } from "../model/wording.js";
import { misreadCommands } from "./misread-commands.js";
import type { Yaml } from "./yaml.js";

interface Doubt {
  readonly position: Position;
  readonly message: string;
  readonly fix: string;
}

const KNOWN_KEYS = [...Object.keys(contractSchema.def.shape), "status", "presentation_schema_version"];

/** The keys that the gate enforces, with the other names that people give them. Names are compared as `bare` ones. */
const OTHER_NAMES: Readonly<Record<string, RegExp>> = {
  target_files: /^(?:target|allow(?:ed)?)(?:file|path|glob|pattern|dir|folder)?$/,
  forbidden_files:
    /^(?:forbid(?:d?en)?|deny|denied|disallowed|protected|excluded?)(?:file|path|glob|pattern|dir|folder)?$/,
  commands: /^(?:(?:test|verify|verification|validation|required)?(?:command|cmd))$/,
  acceptance_tests: /^accept(?:ance)?(?:criteria|criterion)?$/,
  depends_on: /^(?:depend|dependencie|dependency|dep)$/,
  isolation_strategy: /^(?:isolation|readonly)$/,
  sensors: /^sensor$/,
  risk: /^risk(?:level|tier)$/,
};

/** Without separators or a plural: `forbidden-files` and `forbiddenFile` are both `forbiddenfile`. */
const bare = (key: string): string => key.replace(/[^a-z\d]/g, "").replace(/s$/, "");
const sortedLetters = (word: string): string => [...word].sort().join("");

/** One wrong letter, two in a long name, or letters in the wrong order. `comments` is no slip for `commands`. */
function isSlip(typed: string, known: string): boolean {
  if (known.length < 5) return typed === known;
  const allowed = known.length < 10 ? 1 : 2;
  return distance(typed, known) <= allowed || sortedLetters(typed) === sortedLetters(known);
}

function meantKey(key: string): string | undefined {
  const typed = bare(key);
  const byOtherName = Object.keys(OTHER_NAMES).find((known) => OTHER_NAMES[known]?.test(typed));
  return byOtherName ?? KNOWN_KEYS.find((known) => isSlip(typed, bare(known)));
}

function doubtfulKeys(yaml: Yaml, terms: Mapping): Doubt[] {
  const unknown = Object.keys(terms).filter((key) => !KNOWN_KEYS.includes(key));
  return unknown.flatMap((key) => {
    const meant = meantKey(key);
    if (meant) {
      const message = `"${key}" is not a known key, so the gate would not enforce it.`;
      return { position: yaml.locate([key], "key"), message, fix: `Did you mean "${meant}"?` };
    }
    const value = terms[key];
    const buried = Object.keys(isMapping(value) ? value : {}).filter((inner) => Object.hasOwn(OTHER_NAMES, inner));
    return buried.map((inner) => ({
      position: yaml.locate([key, inner], "key"),
      message: `"${inner}" lies under "${key}", so the gate would not enforce it.`,
      fix: `Move "${inner}" to the top level.`,
    }));
  });
}

function doubtfulIsolation(yaml: Yaml, isolation: string | undefined): Doubt[] {
  if (!isolation || ISOLATION_STRATEGIES.includes(isolation)) return [];
  const fix = /read.?only|research/.test(isolation)
    ? `Did you mean "${READ_ONLY}"?`
    : suggest(isolation, ISOLATION_STRATEGIES, `Use one of: ${ISOLATION_STRATEGIES.join(", ")}.`);
  return [
    { position: yaml.locate(["isolation_strategy"]), message: `"isolation_strategy" cannot be "${isolation}".`, fix },
  ];
}

/** What a scope entry is, if it is a pattern that would match no file. An entry with spaces may be prose. */
function foreignPattern(entry: string): string | undefined {
  if (/\s/.test(entry)) return undefined;
  if (/^\^|\$$|\.\*\\\./.test(entry)) return "a regular expression";
  if (/[@+!?*]\([^)]*\)/.test(entry)) return "an extended glob";
  return entry.split("{").length === entry.split("}").length ? undefined : "a pattern with an unmatched brace";
}

function doubtfulPatterns(yaml: Yaml, key: string, entries: readonly string[]): Doubt[] {
  return entries.flatMap((entry, index) => {
    const kind = foreignPattern(entry);
    if (kind) {
      const fix = "Write it with *, ** and {a,b}, such as src/**/*.{js,ts}.";
      return {
        position: yaml.locate([key, index]),
        message: `"${entry}" is ${kind}, which the gate cannot read.`,
        fix,
      };
    }
    if (key !== "forbidden_files" || !entry.startsWith("!")) return [];
    const fix = 'Leave out the "!" to forbid the path. To allow it, forbid only the paths around it.';
    return {
      position: yaml.locate([key, index]),
      message: `"${entry}" cannot be an exception to what is forbidden.`,
      fix,
    };
  });
}

function doubtfulCommands(yaml: Yaml, commands: readonly string[]): Doubt[] {
  return commands.flatMap((command, index) => {
    if (!skipsOtherCommands(command)) return [];
    const message = `All the commands of this entry would be skipped, since ${skipReason(command)}.`;
    return { position: yaml.locate(["commands", index]), message, fix: "Give that part an entry of its own." };
  });
}

export function findDoubts(
  yaml: Yaml,
  { isolation, targets, forbidden, commands }: Pick<Contract, "commands" | "isolation" | "targets" | "forbidden">,
  file: RepoPath,
): Diagnostic[] {
  if (yaml.error || !isMapping(yaml.value)) return [];
  const doubts = [
    ...doubtfulKeys(yaml, yaml.value),
    ...doubtfulIsolation(yaml, isolation),
    ...doubtfulPatterns(yaml, "target_files", targets),
    ...doubtfulPatterns(yaml, "forbidden_files", forbidden),
    ...doubtfulCommands(yaml, commands),
  ];
  return [
    ...doubts.map(({ position, message, fix }) => diagnostic("contract-invalid", file, position, message, fix)),
    ...misreadCommands(yaml, ["commands"], "contract-invalid", file),
  ];
}
