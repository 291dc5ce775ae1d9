// Finds the secrets that are known by their shape, whatever name they are given.
import { type Span, spansOf } from "./span.js";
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
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=[\s\S]{0,300}?[A-Za-z\d+/]{32})([\s\S]*?)(?=-----END |$)/g;
/** Full lines of a key, and its short last one. */
const KEY_MATERIAL = /(?<!\\)(?:[\w+/=]{16,}|[\w+/=]{2,15}(?=(?:\\[rn]|[\s"'+,]){0,40}$))/g;

/** In each, the secret is the group with which the match ends. */
const SECRETS_IN_CONTEXT = [
  /hooks\.slack\.com\/services\/([\w/]+)/g,
  /:\/\/[^\s/:@"']{0,100}:([^\s/@"']{1,200})(?=@)/g,
  /\b(?:Bearer|Basic) (?=[\w.~+/-]{0,60}[\d=])([\w.~+/-]{16,}=*)/g,
  /\bAuthorization["']?: ?["']?(?:Bearer|Basic|[Tt]oken) (?=[\w.~+/-]{0,60}[\d=])([\w.~+/-]{6,}=*)/g,
  /\bcurl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,100}:([^\s"']{1,200})/g,
  /\b(?:IDENTIFIED BY|identified by) '([^'\n]{1,200})(?=')/g,
];

function lastGroupSpan(match: RegExpExecArray): Span {
  const end = match.index + match[0].length;
  return { start: end - (match[1] ?? "").length, end };
}

function findKeyMaterial(text: string): Span[] {
  return [...text.matchAll(PRIVATE_KEY)].flatMap((match) =>
    spansOf(match[1] ?? "", KEY_MATERIAL, lastGroupSpan(match).start),
  );
}

export function findShapes(text: string): Span[] {
  const inContext = SECRETS_IN_CONTEXT.flatMap((pattern) => [...text.matchAll(pattern)])
    .filter((match) => !isPlaceholder(match[1] ?? ""))
    .map(lastGroupSpan);
  return [...spansOf(text, TOKEN), ...findKeyMaterial(text), ...inContext];
}
