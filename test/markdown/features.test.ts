import { expect, test } from "vitest";
import { loadRemark, loadSatteri } from "../../src/markdown/parser.js";
import { htmlOf, render } from "./render.js";

const parsers = await Promise.all([loadSatteri(), loadRemark()]);
const places = (found) => found.map(({ line, column }) => `${line}:${column}`);

test.each([
  ["emphasis", "*a* **b** ~~c~~", "<em>a</em> <strong>b</strong> <del>c</del>"],
  ["tables", "| a |\n| -: |\n| b |", '<td align="right">b</td>'],
  ["a done task", "- [x] a", '<input type="checkbox" checked disabled aria-label="Done">'],
  ["an open task", "- [ ] a", '<input type="checkbox" disabled aria-label="Not done">'],
  [
    "alerts",
    "> [!WARNING]\n> Hot",
    '<div class="alert alert-warning">\n<p class="alert-title">Warning</p>\n<p>Hot</p>',
  ],
  ["an unknown alert", "> [!OTHER]\n> Hot", "<blockquote>\n<p>[!OTHER]"],
  [
    "details",
    "<details open><summary>a</summary>\n\n*b*\n\n</details>",
    "<details open><summary>a</summary>\n<p><em>b",
  ],
  ["reference links", '[a][b]\n\n[b]: c.md "d"', '<a href="c.md" title="d">a</a>'],
  ["bare URLs", "See www.example.com.", '<a href="http://www.example.com">www.example.com</a>.'],
  ["images", "![a *b*](c.png)", '<img src="c.png" alt="a b">'],
  ["highlighting", "```ts:a.ts\nconst a\n```", '<span class="t-keyword">const</span>'],
  ["an unknown language", "```../nothing\n<b>\n```", ">&lt;b&gt;\n</code>"],
  ["inline maths", "So $a*b*c$.", "So <math>"],
  ["maths in backticks", "$`x`$", "<p><math><mi>x</mi></math></p>"],
  ["display maths", "$$\nx\n$$", '<math display="block"'],
  ["fenced maths", "```math\nx\n```", '<math display="block"'],
  ["broken maths", "$\\nothing$", 'class="maths-broken"'],
  ["a placeholder", "Run <task-id> now", "Run &lt;task-id> now"],
  ["a placeholder beside HTML", "<kbd>a</kbd> <task-id>", "<kbd>a</kbd> &lt;task-id>"],
  ["a comment", "a<!-- b -->c", "<p>ac</p>"],
  ["a command in prose", "Run __AI_COMMAND_SYNC__.", "Run <code>ai sync</code>."],
  ["a command in code", "`__AI_COMMAND_SKILLS_ADD__ x`", "<code>ai skills add x</code>"],
  ["a hyphenated command", "```\n__AI_COMMAND_AUDIT_FRAMEWORK__\n```", "ai audit-framework\n"],
  ["wiki links", "[[adr-1]] [[adr-2#why|this]]", '<a href="adr-1">adr-1</a> <a href="adr-2#why">this</a>'],
])("both parsers render %s", async (_name, markdown, expected) => {
  for (const parser of parsers) {
    const { html } = await render(markdown, { parser });
    expect(html).toContain(expected);
  }
});

test.each(["$5 and $10", "$5-$10", "US$5 or US$6", "$HOME/$USER", "$ a $", "[[1, 2]]", "[[ -f x ]]", "a[[i]]"])(
  "%s stays text",
  async (text) => expect(await htmlOf(text)).toBe(`<p>${text}</p>`),
);

test("escapes stop maths and wiki links", async () => {
  expect(await htmlOf("\\$x$ \\[[id]]")).toBe("<p>$x$ [[id]]</p>");
});

test("prices do not swallow the markup between them", async () => {
  expect(await htmlOf("$5 for *one*, $9 for two")).toBe("<p>$5 for <em>one</em>, $9 for two</p>");
});

test.each(["", "<b>HTML</b> "])("a footnote and its mark lead to each other after %j", async (opening) => {
  const { prose, html } = await render(`${opening}a[^n]\n\n[^n]: Note`);
  expect(prose.links).toHaveLength(2);
  for (const { url } of prose.links) expect(html).toContain(` id="${url.slice(1)}"`);
});

test("headings take GitHub's slugs, and the first is the lead", async () => {
  const { prose } = await render("# Top\n## Новый план\n## a   b\n## v1.2 foo_bar\n## Top");
  expect(prose.lead.anchor).toBe("top");
  expect(prose.headings.map(({ anchor }) => anchor)).toEqual(["новый-план", "a---b", "v12-foo_bar", "top-1"]);
});

test("links have their places, within HTML too", async () => {
  const { prose } = await render(
    '---\nid: a\n---\n<div>\n  <a href="a.md">a</a> <img src="b.png">\n</div>\n\n😀 <a href="c.md">c</a> [[d]]\n\n- [ ] [e](e.md)',
  );
  expect(prose.links.map(({ url }) => url)).toEqual(["a.md", "b.png", "c.md", "d", "e.md"]);
  expect(places(prose.links)).toEqual(["5:3", "5:24", "8:4", "8:25", "10:7"]);
});

test("a diagram is inline SVG", async () => {
  const { html, diagnostics } = await render("```mermaid\nflowchart TD\nStart --> Stop\n```");
  expect(html).toMatch(/<figure class="diagram".*<svg.*Stop/s);
  expect(diagnostics).toEqual([]);
});

test.each([true, false])("a broken diagram has a line and column when draw is %s", async (draw) => {
  const { diagnostics } = await render("Text\n\n> ```mermaid\n> flowchart TD\n> A --> ((\n> ```", { draw });
  expect(diagnostics).toMatchObject([{ code: "diagram-invalid", line: 5, column: 9 }]);
});

test.each([">", "- ", "<div>"])("%j nested past the limit is shown as text, with a finding", async (level) => {
  const { html, diagnostics } = await render(`${level.repeat(2000)}deep`);
  expect(html).toMatch(/^<pre.*deep/);
  expect(diagnostics).toMatchObject([{ code: "file-unreadable" }]);
  expect((await render(`${level.repeat(30)}deep`)).diagnostics).toEqual([]);
});

test("a diagram's label that its author made transparent stays so", async () => {
  const html = await htmlOf("```mermaid\nflowchart LR\nA[gap]\nstyle A color:transparent\n```");
  expect(html).toMatch(/<text[^>]* fill="(?:transparent|#0{8}|rgba\(0, ?0, ?0, ?0\))"/);
});
