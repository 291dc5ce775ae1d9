// Tells a literal secret from the other things that a secret's name is given: types, references, labels, placeholders.
import { asSpacedWords, type NameKind } from "./names.js";

const SHORTEST_SECRET = 4;
const SHORTEST_RANDOM_WORD = 6;
const SHORTEST_RANDOM_KEY = 16;
/** The words of a name such as `readUserAccount` are at least this long, on average. */
const LETTERS_IN_A_WORD = 5;
const SECRET_WORD = /secret|token|passw|passphrase|key|credential/i;

/** Filled in later: `${NAME}`, `$(command)`, `#{name}`, `{{ name }}`, `<%= name %>`, `{name}`. */
const HOLE = /[$#]\{[^}]*\}|\$\([^)]*\)|\{\{.*?\}\}|<%.*?%>|\{[\w.]*\}/g;
/** A hole that the end of the value cuts short, as the inner quote does in `"$(cat "a")"`. */
const OPEN_HOLE = /(?:\$[{(]|#\{|\{\{|<%)[\w .,:=/|$?([{-]*$/;
/** What a template has around its holes: words, separators, and the ends of nested holes. */
const PLAIN_TEXT = /^(?:[A-Z]?[a-z]+(?![a-z])|[A-Z]+(?![A-Za-z])|\d+(?![A-Za-z\d])|\\[nrt"]|[ _.,:;/@=&?"'()}-])*$/;
const VARIABLE = /^\$[A-Za-z_]\w*$/;
const PLACEHOLDERS = [
  // `$1`, `%s`, `%(name)s`, `%NAME%`
  /^(?:\$\d|(?:%(?:\(\w+\))?[sv]\W?)+|%\w+%)$/,
  // Masked, or left for the reader: `****`, `xxxx`, `<password>`, `your-key`
  /^(?:[*.•…_-]+|x+|X+|<[\p{L}\p{N} _.,:/'|<>-]*>\]?)$|^(?:\[redacted|your[_ -]|YOUR[_ -])/u,
];
/** How a remark about a field starts, as in `{ password: "is too short" }`. */
const REMARK =
  /^(?:is|are|was|has|does|doesn't|must|should|can|cannot|needs|not|too|at least|please|invalid|incorrect|missing|required) /;
/** Types and settings. */
const KEYWORD =
  /^(?:true|false|null|none|nil|undefined|string|number|boolean|bool|object|function|bytes|text|unknown|required|optional|include|omit|same-origin|inherit|read|write|enabled|disabled|hidden)$/i;
const LOCATION = /^(?:[a-z]+:\/\/|(?:\.{1,2}|~|\/[a-z.]+)\/[\w ./*${}-]*$)/;
/** Words whose digits do not make them random. */
const NUMBERED_WORD = /(?:int|float)(?:8|16|32|64)|base(?:32|64)|sha-?(?:1|256|384|512)|utf-?(?:8|16)|oauth2|x509/gi;

/** `user-${id}` is one. `S3cret{x}9` only happens to hold braces. */
function isTemplate(value: string): boolean {
  const around = value.replace(HOLE, " ").replace(OPEN_HOLE, " ");
  return around !== value && PLAIN_TEXT.test(around);
}

/** `$S3_KEY` and `$dbPassword` are. `$ecr3tP4ss` is not. */
function isVariable(value: string): boolean {
  if (!VARIABLE.test(value)) return false;
  const hasOneCase = value === value.toUpperCase() || (value === value.toLowerCase() && value.includes("_"));
  return hasOneCase || !looksRandom(value);
}

export function isPlaceholder(value: string): boolean {
  return isTemplate(value) || isVariable(value) || PLACEHOLDERS.some((pattern) => pattern.test(value));
}

/** Letters and digits are mixed, or else the case changes more often than it does between words. */
export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST_RANDOM_WORD || /[^!-~]/.test(value)) return false;
  const rest = value.replace(NUMBERED_WORD, "");
  if (/[a-z]/i.test(rest) && /\d./.test(rest)) return true;
  const caseChanges = rest.match(/[a-z][A-Z]/g) ?? [];
  return rest.length >= SHORTEST_RANDOM_KEY && rest.length / caseChanges.length < LETTERS_IN_A_WORD;
}

/** As a generated key does, and no name that a person would choose. */
export function looksGenerated(value: string): boolean {
  const digitRuns = value.replace(NUMBERED_WORD, "").match(/\d[a-z]/gi) ?? [];
  return value.length >= SHORTEST_RANDOM_KEY && digitRuns.length >= 2 && /^[\w+/=.-]+$/.test(value);
}

/** Code that names another value: `options.password2`, `hashedPassword`, `DB_PASSWORD`. */
export function looksLikeReference(value: string): boolean {
  if (!/^[A-Za-z_][\w.]*$/.test(value) || looksRandom(value)) return false;
  return value.includes(".") || (SECRET_WORD.test(value) && /[a-z\d][A-Z]|_/.test(value));
}

/** A constant that spells its own name, or that of a variable or header: `API_KEY = "x-api-key"`. */
function isLabel(name: string, value: string): boolean {
  if (!SECRET_WORD.test(value) || /[^A-Za-z_.: -]/.test(value)) return false;
  if (/^[A-Z]+(?:_[A-Z]+)+$|^[xX]-/.test(value)) return true;
  return asSpacedWords(name).endsWith(asSpacedWords(value));
}

/** Words for people, such as "Enter your password", as opposed to a passphrase. */
function isMessage(value: string): boolean {
  if (!/\s/.test(value)) return false;
  if (REMARK.test(value) || SECRET_WORD.test(value)) return true;
  const isPlainWords = /^[a-z\d][\w -]*$/.test(value);
  const [firstWord = ""] = value.split(/\s/);
  return !isPlainWords && !looksRandom(firstWord);
}

/** Whether a literal value is a secret, given its name. */
export function isSecretValue(name: string, kind: NameKind, value: string): boolean {
  if (value.length < SHORTEST_SECRET || !/[\p{L}\p{N}]/u.test(value)) return false;
  if (isPlaceholder(value) || KEYWORD.test(value) || LOCATION.test(value)) return false;
  if (kind === "possible") return looksGenerated(value);
  if (kind === "likely") return looksRandom(value);
  return !isLabel(name, value) && !isMessage(value);
}
