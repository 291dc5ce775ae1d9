// The pipeline spares plain text, and blocks that hold no HTML, some of its steps. That must never show.
import fc from "fast-check";
import { expect, test } from "vitest";
import { render } from "./render.js";

const WORDS = [
  ...[
    "word",
    "*a*",
    "**b *c***",
    "~~d~~",
    "`e`",
    "`<f>`",
    "` g `",
    "a & b",
    "1 < 2",
    "&amp;",
    "&#13;",
    "😀",
    "\t",
    " ",
  ],
  ...["\n", "  \n", "\\\n", " \n ", "*h\ni*", "`j\nk`", "$x$", "[[id]]", "[^n]", "www.example.com", "<task-id>"],
  ...["[a](https://example.com)", "[![a](b.png)](https://example.com)", "[w]", "![w]", "[![a](b.png)][w]"],
  ...["[a *b*](b.md)", "![a](b.png)", "[a](#h)", "[r]", "<b>", "</b>", "<br>", '<a href="c.md">', "</a>", "<!-- c -->"],
];
const OPENINGS = ["", "", "# ", "## ", "> ", "> [!NOTE]\n> ", "- ", "- [x] ", "1. a\n\n   ", "[^n]: ", "|a|\n|-|\n|"];
const BLOCKS = [
  ...["<div>", "</div>", "<details>\n<summary>S</summary>", "</details>", "<center>", "<section>", "<blockquote>"],
  ...["<table><tr><td>", "</td></tr></table>", "<p>", "</p>", "<b>", "</b>", "<ul><li>", "<pre>", "<textarea>", "<a>"],
  ...[
    "<!--",
    "-->",
    "<!-- c -->",
    "<script>",
    "<svg>",
    "<select>",
    "<template>",
    '<h1 id="t">T</h1>',
    "<img src=a.png>",
  ],
  ...["[w]: https://example.com", "> [W]: w.md", "[r]: https://example.com"],
  ...["```js\nlet a;\n```", "    code", "---", "[r]: r.md", "$$\nx\n$$", '<div id="h">', '<a name="n"></a>', "<video>"],
];

const words = fc.array(fc.constantFrom(...WORDS), { maxLength: 6 }).map((all) => all.join(" "));
const prose = fc.tuple(fc.constantFrom(...OPENINGS), words).map(([opening, text]) => `${opening}a ${text}`);
const page = fc.array(fc.oneof(prose, fc.constantFrom(...BLOCKS)), { maxLength: 7 }).map((all) => all.join("\n\n"));
const RUNS = { seed: 11, numRuns: 500 };

/** The HTML parser gives a bare attribute an empty value, and the sanitiser puts a checkbox's type after its state. */
function withEvenAttributes(result) {
  const even = (html) => html.replaceAll('=""', "").replaceAll('checked type="checkbox"', 'type="checkbox" checked');
  return { ...result, html: even(result.html), prose: { ...result.prose, html: even(result.prose.html) } };
}

test("a page is drawn the same with the shortcuts and without", () =>
  fc.assert(
    fc.asyncProperty(page, async (text) => {
      const quick = await render(text);
      const full = await render(text, { inFull: true });
      expect(withEvenAttributes(quick)).toEqual(withEvenAttributes(full));
    }),
    RUNS,
  ));

test("a check finds the same with the shortcuts and without", () =>
  fc.assert(
    fc.asyncProperty(page, async (text) => {
      const findings = ({ prose, diagnostics }) => [
        prose.links.map(({ url, kind, line, column }) => [url, kind, line, column]),
        prose.anchors,
        prose.lead?.text,
        diagnostics,
      ];
      expect(findings(await render(text, { draw: false }))).toEqual(findings(await render(text, { inFull: true })));
    }),
    RUNS,
  ));

test("a tag that is left open above the title hides it from a check too", async () => {
  const text = "<i>\n\n# Title";
  expect((await render(text, { draw: false })).prose.lead).toEqual((await render(text, { inFull: true })).prose.lead);
});

test.each(["<section>", "<br>\n\n<section>"])("a tag that stays text leaves no tag of ours: %j", async (text) => {
  const { html } = await render(text, { generator: "vitepress" });
  expect(html).toContain("&lt;section>");
  expect(html).not.toContain("cf-block");
});
