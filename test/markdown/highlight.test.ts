// Highlighting leaves out a grammar's last rules where they colour nothing. That must never show.
import { refractor } from "refractor/core";
import { expect, test } from "vitest";
import { highlightedRuns } from "../../src/markdown/highlight.js";

const SAMPLES = {
  rust: 'fn wait<T: Into<u64>>(tries: T) -> u64 {\n  // Doubles.\n  let s = "a {b}"; 2u64.pow(tries.into()) * 100\n}',
  go: "func Wait(tries int) (int, error) {\n\treturn 100 << tries, nil // Doubles.\n}\nvar s = `a + b`",
  python: '@cached\ndef wait(tries: int = 3) -> float:\n    """Doubles."""\n    return 0.1 * 2 ** tries or None',
  typescript:
    "const wait = (tries: number): string => 100 * 2 ** tries + ' ms'; // Doubles.\nconst half = 1 / 2, re = /a+/g;",
  sql: "SELECT id, COUNT(*) FROM deliveries WHERE tries >= 3 AND state = 'dead'; -- Given up.",
};
const COLOURED = ["keyword", "comment", "string", "number"];

const textOf = (node) => node.value ?? node.children.map(textOf).join("");

/** The text of each token of these kinds, as the whole grammar finds it. */
function wholeGrammarTokens(node) {
  const kind = node.properties?.className?.[1];
  if (COLOURED.includes(kind) && node.children.length === 1) return [[kind, textOf(node)]];
  return node.children?.flatMap(wholeGrammarTokens) ?? [];
}

test.each(Object.entries(SAMPLES))(
  "%s keeps its text, and each token that the whole grammar colours",
  async (name, code) => {
    const runs = highlightedRuns(code, name);
    refractor.register((await import(`refractor/${name}`)).default);
    const tokens = wholeGrammarTokens(refractor.highlight(code, name));
    expect(runs.map(({ text }) => text).join("")).toBe(code);
    expect(tokens.length).toBeGreaterThan(3);
    expect(runs.map(({ kind, text }) => [kind, text])).toEqual(expect.arrayContaining(tokens));
  },
);
