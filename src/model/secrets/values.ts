// Tells a literal secret from the other things that a secret's name is given: types, references, labels, placeholders.
import { type NameKind, wordsOf } from "./names.js";

const SHORTEST_SECRET = 4;
const SHORTEST_RANDOM_KEY = 16;
const SECRET_WORD = /secret|token|passw|passphrase|key|credential/i;

const PLACEHOLDERS = [
  // Filled in later: `${NAME}`, `$(command)`, `#{name}`, `{{ name }}`, `<%= name %>`, `{name}`
  /\$[{(]|#\{|\{\{|<%|\{[\w.]*\}/,
  // `$NAME`, `$1`, `%s`, `%(name)s`, `%NAME%`
  /^(?:\$[A-Za-z_]\w*|\$\d|(?:%(?:\(\w+\))?[sv]\W?)+|%\w+%)$/,
  // Masked, or left for the reader: `****`, `xxxx`, `<password>`, `your-key`
  /^(?:[*.•…_-]+|x+|X+|<.*>\]?)$|^(?:\[redacted|your[_ -]|YOUR[_ -])/,
  // The code between two strings, as in `"password="+read()+"&"`
  /^\+.*\+$|^\..*\.$|^[,)]/,
];
/** Types and settings. */
const KEYWORD =
  /^(?:true|false|null|none|nil|undefined|string|number|boolean|bool|object|function|bytes|text|unknown|required|optional|include|omit|same-origin|inherit|read|write|enabled|disabled|hidden)$/i;
const LOCATION = /^(?:[a-z]+:\/\/|\.{1,2}\/|~\/|\/[a-z.]+\/[\w./-]*$)/;
/** Words whose digits do not make them random. */
const NUMBERED_WORD = /(?:int|float)(?:8|16|32|64)|base(?:32|64)|sha-?(?:1|256|384|512)|utf-?(?:8|16)|oauth2|x509/gi;

export const isPlaceholder = (value: string): boolean => PLACEHOLDERS.some((pattern) => pattern.test(value));

/** Letters and digits are mixed, or else the case changes more often than it does between words. */
export function looksRandom(value: string): boolean {
  if (value.length < 6 || /[^!-~]/.test(value)) return false;
  const rest = value.replace(NUMBERED_WORD, "");
  if (/[a-z]/i.test(rest) && /\d./.test(rest)) return true;
  const caseChanges = rest.match(/[a-z][A-Z]/g) ?? [];
  return rest.length >= SHORTEST_RANDOM_KEY && caseChanges.length * 5 > rest.length;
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
  return wordsOf(name).endsWith(wordsOf(value));
}

/** Words for people, such as "Enter your password", as opposed to a passphrase. */
function isMessage(value: string): boolean {
  if (!/\s/.test(value)) return false;
  const isPlainWords = /^[a-z\d][\w -]*$/.test(value);
  return SECRET_WORD.test(value) || !(isPlainWords || looksRandom(value.split(/\s/)[0] ?? ""));
}

/** Whether a literal value is a secret, given its name. */
export function isSecretValue(name: string, kind: NameKind, value: string): boolean {
  if (value.length < SHORTEST_SECRET || !/[\p{L}\p{N}]/u.test(value)) return false;
  if (isPlaceholder(value) || KEYWORD.test(value) || LOCATION.test(value)) return false;
  if (kind === "possible") return looksGenerated(value);
  if (kind === "likely") return looksRandom(value);
  return !isLabel(name, value) && !isMessage(value);
}
