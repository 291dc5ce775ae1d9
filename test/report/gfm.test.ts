// The comment as GitHub's renderer draws it.
import fc from "fast-check";
import { expect, test } from "vitest";
import { mapStrings } from "../../src/model/redact.js";
import { renderMarkdownReport } from "../../src/report/draw/markdown.js";
import { describeWithGfm, elementsIn, renderComments, seenIn, textsIn } from "../support/gfm.js";
import { begin, planeStage, review } from "../support/stages.js";
import { exported } from "./report.js";
import { DOSSIERS, PRINTED, SAID } from "./worded-dossiers.js";

const INLINE = "a|b \\| `c` ``` <b> </details> <!-- * **d** _e_ __f__ ~~g~~ [x](y) ![x](y) [^1] &amp; $x$ $$";
const FOR_FORGES = "@name @_team #1 !2 o/r#3 GH-4 :smile: :+1: a@example.com https://example.com www.example.com";
const STARTS = [
  "# a",
  "1. a",
  "1) a",
  "- a",
  "+ a",
  "> a",
  "[ ] a",
  "[!NOTE]",
  "[a]: b",
  "---",
  "===",
  "/close",
  "    a",
];
const ODD = [
  "a #",
  "a\\",
  "$`x`$",
  "a\nb",
  "a\n\n# b",
  "a\r\n| - |",
  "a  \n",
  "\t",
  "\u00a0",
  "\u202e",
  "決済。",
  "😀",
];
const PIECES = [...INLINE.split(" "), ...FOR_FORGES.split(" "), ...STARTS, ...ODD, ..."@#!:.()<>&$ a1"];

/** What a forge looks for in each piece of the rendered text, outside code. A dollar sign on its own starts no maths. */
const ACTED_ON = /[@#!]\w|\bGH-\d|:[\w+-]+:|.\$|\$./;
const withoutSpace = (text) => text.replace(/[\s\u202e]/g, "");
const elementsOf = ({ children }) => children.filter(({ tagName }) => tagName);
const linesOf = (node, name) => elementsIn(node, name).map((one) => textsIn(one).join("").replaceAll("\u200b", ""));

function actedOn(node) {
  if (node.type === "text") return ACTED_ON.test(node.value) ? [node.value] : [];
  return node.tagName === "pre" ? [] : node.children.flatMap(actedOn);
}

/** In whatever place `texts` stand, the tree is the one that a plain word gives. */
function expectOnlyText(dossier, texts) {
  const fill = (frame, text) => frame.replace(new RegExp(`${SAID}|${PRINTED}`, "g"), () => text);
  const dossiers = texts.map((text) => mapStrings(dossier, (value) => fill(value, text)));
  const [plain, ...trees] = renderComments([dossier, ...dossiers].map((one) => renderMarkdownReport(one, "stamp")));
  const frame = seenIn(plain);
  for (const [at, text] of texts.entries()) {
    const wanted = fill(frame, text.replaceAll("<", "&lt;"));
    // Split, so that a failure shows the place.
    const [seen, expected] = [seenIn(trees[at]), wanted].map((html) => withoutSpace(html).split(/(?=<)/));
    expect(seen, JSON.stringify(text)).toEqual(expected);
    expect(actedOn(trees[at]), JSON.stringify(text)).toEqual([]);
  }
}

describeWithGfm("through cmark-gfm", () => {
  test("an exported comment has its heading, and an author's words as they were typed", () => {
    const repo = begin(planeStage(), "medium", { flags: ["--accept", INLINE] }).write({
      "src/retry/_a_|[b].js": "1\n",
    });
    review(repo, "revise", "claude", "--finding", FOR_FORGES, "--blocking", "# One\n1. Two");
    const [tree] = renderComments([exported(repo, "t1", "--format", "md")]);
    expect(linesOf(tree, "h2")).toEqual(["❌ Not ready to merge: t1"]);
    const cells = [INLINE, FOR_FORGES, "# One 1. Two", "src/retry/_a_|[b].js"];
    expect(linesOf(tree, "td")).toEqual(expect.arrayContaining(cells));
    expect([actedOn(tree), elementsIn(tree, "a")]).toEqual([[], []]);
  });

  test("each list, table, fold and block of code is one, and holds what it should", () => {
    const [tree] = renderComments([renderMarkdownReport(DOSSIERS.task, "stamp")]);
    const outline = (node) => elementsOf(node).map(({ tagName }) => tagName);
    const folds = elementsOf(tree).filter(({ tagName }) => tagName === "details");
    expect(outline(tree).join(" ")).toBe(
      "h2 p ul p ul p ul p p ul details details p p table p table p table details p ul details details details details p",
    );
    expect(
      folds.map((fold) => [...linesOf(fold, "summary"), ...outline(fold).slice(1), ...linesOf(fold, "th")]),
    ).toEqual([
      ["What the failing commands printed", "p", "pre"],
      ["4 checks pass", "table", "Check", "How sure", "Detail"],
      ["Changed under Said: 11 files, 11 lines added and 0 removed", "table", "File", "Lines"],
      ["1 criterion", "table", "Criterion", "State", "Evidence"],
      ["2 findings", "table", "Finding", "Outcome", "Owner"],
      ["Runs", "table", "Command", "Result", "How sure"],
      ["Key facts", "table", "Fact", "Value", "How sure"],
    ]);
    expect(folds.map((fold) => elementsIn(fold, "tr").length)).toEqual([0, 5, 12, 2, 3, 2, 6]);
    expect(linesOf(tree, "code")).toEqual(["First\nPrinted\nLast\n"]);

    const [, reasons, tests] = elementsOf(tree).filter(({ tagName }) => tagName === "ul");
    expect(elementsOf(reasons).map(outline)).toEqual(Array(4).fill(["strong", "ul"]));
    const testLines = elementsOf(tests).map((line) => outline(line).join(" "));
    expect(testLines).toEqual(["p ul", "p ul details", "p ul details", "p details", "p", "p"]);
    expect(elementsIn(tests, "details").map((fold) => linesOf(fold, "li").length)).toEqual([2, 2, 2]);
    expect(textsIn(tree).join("")).not.toMatch(/stamp|[*|\\<]/);
  });

  test("a comment that is cut to fit closes its folds", () => {
    const { rest } = DOSSIERS.task;
    const groups = [{ title: "Many", changes: Array(4000).fill(rest.groups[0].changes[0]) }];
    const [tree] = renderComments([renderMarkdownReport({ ...DOSSIERS.task, rest: { ...rest, groups } }, "stamp")]);
    expect(seenIn(elementsOf(tree).at(-1))).toMatch(/^<p><strong>Left out to fit a comment:/);
  });

  test("markup, mentions, line breaks and blanks stay text wherever they stand", () => {
    expectOnlyText(DOSSIERS.task, [INLINE, FOR_FORGES, ...STARTS, ...ODD]);
  });

  test.each(Object.keys(DOSSIERS))("random text stays text in the comment on a %s", (kind) => {
    const text = fc.string({ unit: fc.constantFrom(...PIECES), minLength: 1, maxLength: 4 });
    expectOnlyText(DOSSIERS[kind], fc.sample(text, { seed: Number(process.env.SEED ?? 7), numRuns: 40 }));
  });
});
