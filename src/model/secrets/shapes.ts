// Finds the secrets that are known by their shape, whatever name they are given.
import { capturedSpan, type Span, spansOf } from "../span.js";
import { isPlaceholder } from "./values.js";

/** Shapes that secretlint lacks, and those that it knows only at their exact length: output often cuts a token short. */
const TOKEN = new RegExp(
  [
    String.raw`\b(?:AKIA|ASIA)[A-Z\d]{16}\b`,
    String.raw`\b(?:gh[pousr]_|github_pat_|glpat-|npm_(?!config_|package_|lifecycle_)|xox[abeprs]-|pypi-|hf_|whsec_|[sr]k_(?:live|test)_)(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}`,
    String.raw`\bsk-(?=[\w-]{0,80}[\dA-Z])[\w-]{20,}`,
    String.raw`\bAIza[\w-]{35}`,
    String.raw`(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}`,
  ].join("|"),
  "g",
);

// Key material must follow soon, or code that only names the opening line would lose the rest of its file.
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=[\s\S]{0,300}?[A-Za-z\d+/]{32})([\s\S]*?)(?=-----END |$)/dg;
/** Full lines of a key, and its short last one. */
const KEY_MATERIAL = /(?<!\\)(?:[\w+/=]{16,}|[\w+/=]{2,15}(?=(?:\\[rn]|[\s"'+,]){0,40}$))/g;

/** The start of `://user:password@host`. Digits and a slash after the colon are a port. */
const URL_USER = String.raw`://[^\s/:@"'[]{0,100}:(?!\d{2,5}[/?#])`;
const IN_URL = String.raw`(?:(?!://)[^\s"'\x60])`;
/** A password may hold `@` and `/`. It ends before a host with a domain, or else at the last `@`. */
const URL_PASSWORD = String.raw`(${IN_URL}{1,200}?(?=@[\w.-]{1,100}\.[a-z]{2,10}[:/])|${IN_URL}{1,200}(?=@))`;

/** In each, the group is the secret. */
const SECRETS_IN_CONTEXT = [
  /hooks\.slack\.com\/services\/([\w/]+)/dg,
  new RegExp(URL_USER + URL_PASSWORD, "dg"),
  // Go's `user:password@tcp(host)`
  /@(?:tcp|unix)\((?<=\w:(?!\/\/)([^\s"'`]{1,200})@\w{3,4}\()/dg,
  /\b(?:Bearer|Basic) (?=[\w.~+/-]{0,60}[\d=])([\w.~+/-]{16,}=*)/dg,
  /\bAuthorization["']?: ?["']?(?:Bearer|Basic|[Tt]oken) (?=[\w.~+/-]{0,60}[\d=])([\w.~+/-]{6,}=*)/dg,
  /\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:([^\s"']{1,200})/dg,
  /\b(?:IDENTIFIED BY|identified by) '([^'\n]{1,200})(?=')/dg,
  /\bsshpass -p ?["']?([^\s"'`]{1,200})/dg,
  /\bmysql(?:dump|admin)? [^\n|;&]{0,200}?(?<= )-p["']?([^\s"'`]{4,200})/dg,
  /\bredis-cli [^\n|;&]{0,200}?(?<= )-a ["']?([^\s"'`]{1,200})/dg,
  /(?:requirepass|masterauth)(?<=(?:--|^[ \t]{0,80})\w{10,11})(?:[ =]|", ?)["']?([^\s"'`]{1,200})/dgm,
];

function findKeyMaterial(text: string): Span[] {
  return [...text.matchAll(PRIVATE_KEY)].flatMap((match) =>
    spansOf(match[1] ?? "", KEY_MATERIAL, capturedSpan(match).start),
  );
}

export function findShapes(text: string): Span[] {
  const inContext = SECRETS_IN_CONTEXT.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter((match) => !isPlaceholder(match[1] ?? ""))
    .map(capturedSpan);
  return [...spansOf(text, TOKEN), ...findKeyMaterial(text), ...inContext];
}
