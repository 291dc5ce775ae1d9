// What a name says about the value that it is given.

/**
 * `secret`: any literal value is one, as for `db_password`.
 * `likely`: the word has other meanings, as `token` has in a parser, so the value must look like a secret too.
 * `possible`: only a long, random value is one, as for `stripe_key`.
 */
export type NameKind = "secret" | "likely" | "possible";

/** Every name that `kindOfName` accepts holds one of these. */
export const NAME_HINT = /secret|token|pass|pwd|key|credential|auth/gi;

/** Words that may follow without changing what a name means, as in `secret_key_base` and `PASSWORD_PROD`. */
const QUALIFIERS =
  /(?: (?:\d{1,4}|value|val|base|b|str|string|text|plain|raw|hex|bytes|old|new|confirm|confirmation|prod|production|dev|staging|test|live)){1,4}$/;

const SECRET = [
  /(?:password|passwd|passphrase|pass phrase|secret)$/,
  /(?:password|secret) (?:salt|pepper)$|(?:client|private) key data$/,
  /(?:api|access|private|secret|signing|encryption|master|license|account|subscription) ?key$/,
  /(?:api|access|auth|refresh|bearer|bot|session|secret|private) ?token$/,
  /\b(?:db|database|smtp|mail|ftp|admin|root|user|mysql|redis|store|key) ?(?:pass|pwd)$/,
];
/** These are given the name of a Kubernetes Secret, not its content. */
const SECRET_BY_NAME = /\b(?:existing(?: [a-z]+){0,3}|pull|tls) secret$/;
const LIKELY = /(?:token|credentials?|\bpass|\bpwd|\bauth)$/;
const POSSIBLE = /\b(?!public|pub|cache|primary|foreign|sort|partition|idempotency|storage)[a-z]+ key$/;

/** `dbPassword2` and `DB_PASSWORD_2` both give "db password 2". */
export function asSpacedWords(name: string): string {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? [];
  return words.join(" ").toLowerCase();
}

/** The last word decides: `password_file` and `max_tokens` name no secret. */
export function kindOfName(name: string): NameKind | undefined {
  const words = asSpacedWords(name).replace(QUALIFIERS, "");
  if (SECRET_BY_NAME.test(words)) return "possible";
  if (SECRET.some((pattern) => pattern.test(words))) return "secret";
  if (LIKELY.test(words)) return "likely";
  return POSSIBLE.test(words) ? "possible" : undefined;
}

/** For a plural such as `api_keys`. A list often holds the names of secrets, so its items must look like secrets. */
export function kindOfItems(name: string): NameKind | undefined {
  if (!/(?:key|token|password|secret)s$/i.test(name)) return undefined;
  const kind = kindOfName(name.slice(0, -1));
  if (!kind) return undefined;
  return kind === "secret" && !/secrets$/i.test(name) ? "likely" : "possible";
}
