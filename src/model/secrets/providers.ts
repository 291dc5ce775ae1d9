// Finds the tokens that services issue, with secretlint's rules.
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import type { SecretLintRuleContext, SecretLintRuleCreator, SecretLintSourceCode } from "@secretlint/types";
import { lazy } from "../plain-data.js";
import type { Span } from "../span.js";

/** These rules read the disk, or report more than the secret itself. `shapes.ts` and `assignments.ts` do their work. */
const UNUSED_RULE = /-(?:aws|gcp|npm|basicauth|privatekey|database-connection-string)$/;
/** No token is shorter, or has other characters. The rules are slow on long text, so they get only such words. */
const LONG_WORD = /(?<![\w.+/=-])[\w.+/=-]{24,}/g;
/** Every token's prefix ends in one of these, except that of Databricks. */
const PREFIX_END = /[_.-]|dapi/;

/** Random text has a long run with a digit in it, or with both small letters and capitals side by side. */
function mayBeRandom(word: string): boolean {
  const runs = word.match(/[A-Za-z\d]{8,}/g) ?? [];
  return runs.some((run) => /\d/.test(run) || (/[A-Z]{2}/.test(run) && /[a-z]/.test(run)));
}

/** The rules are called directly. secretlint's own runner is asynchronous, and obeys comments that switch rules off. */
const scanner = lazy(() => {
  let found: Span[] = [];
  const context = {
    createTranslator: () => () => undefined,
    report: ({ range }: { range: readonly [number, number] }) => found.push({ start: range[0], end: range[1] }),
  } as unknown as SecretLintRuleContext;
  const handlers = (rules as SecretLintRuleCreator[])
    .filter(({ meta }) => meta.type === "scanner" && !UNUSED_RULE.test(meta.id))
    .map((rule) => rule.create(context, {}));
  return (content: string): Span[] => {
    found = [];
    for (const handler of handlers) handler.file?.({ content } as SecretLintSourceCode);
    return found;
  };
});

export function findProviderTokens(text: string): Span[] {
  const words = [...text.matchAll(LONG_WORD)].filter(([word]) => PREFIX_END.test(word) && mayBeRandom(word));
  if (words.length === 0) return [];
  // One scan of all the words says whether any is a token, which is seldom.
  const scan = scanner();
  const allWords = words.map(([word]) => word).join("\n");
  if (scan(allWords).length === 0) return [];
  return words.flatMap((match) => {
    const inWord = scan(match[0]);
    return inWord.map(({ start, end }) => ({ start: match.index + start, end: match.index + end }));
  });
}
