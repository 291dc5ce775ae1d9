import fc from "fast-check";
import { expect, test } from "vitest";
import { loadRemark, loadSatteri } from "../../src/markdown/parser.js";
import { hazards, htmlOf, render } from "./render.js";

const [satteri, remark] = await Promise.all([loadSatteri(), loadRemark()]);
const RUNS = { seed: 7, numRuns: 400 };
const joined = (pieces, gap) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12, size: "max" }).map((all) => all.join(gap));

const URLS = [
  "javascript:x",
  " JaVa\tScript:x",
  "java&#115;cript:x",
  "data:text/html,x",
  "file:///x",
  "vbscript:x",
  "a.md",
];
const FRAGMENTS = [
  ...URLS.flatMap((url) => [
    `[a](<${url}>)`,
    `![a](${url})`,
    `<${url}>`,
    `<a href="${url}">`,
    `<source srcset="${url}">`,
  ]),
  ...[
    "<script>",
    "</script>",
    "<img src=x onerror=x>",
    "<svg onload=x>",
    "<iframe>",
    "<style>",
    "<b onclick=x ",
    "</a>",
  ],
  ...["<!--", "-->", "<", ">", '"', "'", "<table>", "<pre><code>", "<math>", "script>", "\0", "&#0;", "$\\char0$"],
  ...[
    "\n",
    "\n\n",
    "```",
    "`",
    "$",
    "$$",
    "[[a]]",
    "[",
    "](",
    ")",
    "# ",
    "- [ ] ",
    "> ",
    "[^a]",
    "[^a]: ",
    "---\n",
    "\\",
  ],
];

test("the judge of safety sees each kind of hazard", () => {
  expect(hazards('<script></script><b onclick=x></b><svg><a xlink:href=" java\tscript:x"/></svg>')).toHaveLength(3);
});

test("any Markdown gives safe HTML", () =>
  fc.assert(
    fc.asyncProperty(
      fc.oneof({ arbitrary: joined(FRAGMENTS, ""), weight: 4 }, fc.string({ unit: "binary" })),
      async (text) => {
        expect(hazards(await htmlOf(text))).toEqual([]);
      },
    ),
    RUNS,
  ));

test("checking alone finds the same links, anchors and faults as drawing", () =>
  fc.assert(
    fc.asyncProperty(
      joined([...FRAGMENTS, "[a](b.md)", "\n\n", "# H\n", "\n|a|\n|-|\n|b|[c](d)|\n"], ""),
      async (text) => {
        const [drawn, checked] = await Promise.all([true, false].map((draw) => render(text, { draw })));
        const facts = ({ prose, diagnostics }) => [
          prose.links.map(({ text: _sentence, ...link }) => link),
          prose.anchors,
          prose.lead?.text,
          diagnostics,
        ];
        expect(facts(checked)).toEqual(facts(drawn));
      },
    ),
    RUNS,
  ));

test("an unsafe link keeps its words and is reported", async () => {
  const { html, diagnostics } = await render("See [this](javascript:x)");
  expect(html).toBe("<p>See <a>this</a></p>");
  expect(diagnostics).toMatchObject([{ code: "link-unsafe", line: 1, column: 5 }]);
});

test("a NUL written by TeX cannot disturb the links after it", async () => {
  expect(await htmlOf("$\\char0$ [a](b)")).toMatch(/\ufffd.*<\/math> <a href="b">a<\/a><\/p>$/);
});

const CONFIG = {
  securityLevel: "loose",
  htmlLabels: true,
  themeCSS: "</style><script>x</script> a{background:url(javascript:x)}",
  fontFamily: 'a" onload="x',
  themeVariables: { primaryColor: 'red" onload="x', fontFamily: "</style><script>x</script>" },
};
const BODY = `flowchart TD\nA["<img src=x onerror=x><script>x</script>"] --> B\nclick A "javascript:x"\nclick B call x()`;

test.each([
  ...URLS.map((url) => `flowchart TD\nA --> B\nclick A "${url}"`),
  'flowchart TD\nA --> B\nclick A "a.md" "<b onclick=x>"',
  'flowchart TD\nA@{ img: "javascript:x" }',
  'classDiagram\nclass A\nlink A "javascript:x"',
  "sequenceDiagram\nparticipant A\nlink A: a @ javascript:x",
  BODY,
  `%%{init: ${JSON.stringify(CONFIG)}}%%\n${BODY}`,
  `---\nconfig: ${JSON.stringify(CONFIG)}\n---\n${BODY}`,
])("diagram %# is drawn with no hazard", async (source) => {
  const html = await htmlOf(`\`\`\`mermaid\n${source}\n\`\`\``);
  expect(html).toContain("<svg");
  expect(hazards(html)).toEqual([]);
});

async function expectAgreement(text) {
  const [fast, reference] = await Promise.all([satteri, remark].map((parser) => render(text, { parser })));
  expect({ ...fast, yaml: undefined }).toEqual({ ...reference, yaml: undefined });
}

test.each([
  "a\0\ud800 [b](c)",
  "2\\**10, 2\\**6",
  "a*_b* c",
  "*a_*b",
  "😀*{a* and *a.*😀",
  "~~a.~~😀",
  "# A\n\nb [c](d)\n\n  2\\**10 [e][F  g] [^h] [i] $x$ [[j]] 2\\**6\n\n[k](l)\n\n[f g]: m.md\n\n[^H]: a*_b* [n](o)",
  "---\nid: a\n---\n> 2\\**10 [a][b\n> c] 2\\**6\n\n[b c]: d.md",
  "a\n\n|https://example.com/b|[c]|\n|-|-|\n|d|e|\n\n[c]: f.md",
  "+++\na = 1\n+++",
  "- [ ] [[a]] $x$",
  "-\t[a](b)\n\n>\t😀 [[c]]",
  "[[a]] 'www.example.com' \\* $x$ [[b]] *c* 'www.example.org'. [[d]]",
])("both parsers agree on %j", expectAgreement);

const WORDS = [
  "word",
  "*a*",
  "**b**",
  "`c`",
  "😀",
  "\t",
  "\0",
  "$x$",
  "$5",
  "[[id]]",
  "[a](b.md)",
  "![a](b.png)",
  "&amp;",
  "\\$",
];
const MORE_WORDS = [
  "<task-id>",
  '<a href="c.md">c</a>',
  "www.example.com",
  "'www.example.com'",
  "a@example.com",
  "[^n]",
];
const OPENINGS = ["", "\n", "# ", "> ", "- ", "- [x] ", "1. ", "-\t", "    ", "\n[^n]: ", "\n|a|\n|-|\n|"];

test("both parsers agree on generated documents", () => {
  const line = fc.tuple(fc.constantFrom(...OPENINGS), joined([...WORDS, ...MORE_WORDS], " "));
  const document = fc
    .array(line, { maxLength: 5 })
    .map((lines) => lines.map(([opening, words]) => `${opening}a ${words}`).join("\n"));
  return fc.assert(fc.asyncProperty(document, expectAgreement), RUNS);
});
