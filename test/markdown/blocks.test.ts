import fc from "fast-check";
import { expect, test } from "vitest";
import { hazards, render, withBothParsers } from "./render.js";

/** The HTML in short: `tag.class(children)`. */
const outline = (html) =>
  html
    .replace(/(?<=tab-label">)(?:<span id="[^"]*"><\/span>)+/g, "")
    .replace(/ tabindex="0"|\n(?=<|$)|(?<=>)\n/g, "")
    .replace(
      /<(\w+)(?: class="(?:alert )?([^"]*)")?([^>]*)>/g,
      (_tag, name, classes, rest) => `${classes ?? name}${rest}(`,
    )
    .replace(/<\/\w+>/g, ")");

const note = (title, content, tone = "note") => `alert-${tone}(alert-title(${title})${content})`;
const tab = (label, content) => `tab(tab-label(${label})${content})`;
const code = (language, text) => `pre(language-${language}(${text}))`;

const CASES = {
  vitepress: [
    ["::: tip\nHot\n:::\nAfter", `${note("Tip", "p(Hot)", "tip")}p(After)`],
    ["Before\n::: danger Mind *this*\n- a\n:::", `p(Before)${note("Mind em(this)", "ul(li(a))", "caution")}`],
    ["::: details More {open}\na\n:::", "alert-plain open(alert-title(More)p(a))"],
    ["::: info {no-title}\na\n:::", "alert-note(p(a))"],
    ["::: note\n| a |\n| - |\n:::", note("Note", "table(thead(tr(th(a))))")],
    ["::: note\n<div>a</div>\n:::\n*b*", `${note("Note", "div(a)")}p(em(b))`],
    [":::: note A\n::: note B\nb\n:::\na\n::::", note("A", `${note("B", "p(b)")}p(a)`)],
    ["::: note A\n::: note B\nb\n:::\n\nAfter", `${note("A", note("B", "p(b)"))}p(After)`],
    ["> ::: note\n> a\n> :::", `blockquote(${note("Note", "p(a)")})`],
    ["- ::: note\n  a\n  :::\n- b", `ul(li(${note("Note", "p(a)")})li(b))`],
    ["::: raw\na\n:::", "p(a)"],
    ["a\n\n:::", "p(a)p(:::)"],
    ["::: note\n```txt\n:::\n::: tip\n```\n:::", note("Note", code("txt", ":::\n::: tip"))],
    [
      "::: code-group\n```txt [a [b].txt]\n1\n```\n```log\n2\n```\n:::",
      `tab-group(${tab("a [b].txt", code("txt", "1"))}${tab("log", code("log", "2"))})`.replace("(2)", "(t-number(2))"),
    ],
    ["> [!INFO] Tides\n> a", note("Tides", "p(a)")],
    ["## Tides %{#tide-times}%", 'h2 id="tide-times"(span id="tides-tide-times"()Tides)'],
    ["[a](b.md)%{ #go }% c", 'p(a href="b.md"(a)span id="go"() c)'],
    [":anchor::ship: Vec::new::&lt; :constructor:", "p(⚓🚢 Vec::new::&lt; :constructor:)"],
    ["[[toc]]\n\na :tada: {.wide}", "p(a 🎉)"],
    [
      "```txt{2} twoslash\na\n// ---cut---\n// @errors: 1\nb\n// ---cut-start---\nc\n// ---cut-end---\nd\n// ---cut-after---\ne\n```",
      code("txt", "line-hidden(a)line-hidden(// @errors: 1)bline-hidden(c)line-marked(d)line-hidden(e)"),
    ],
    [
      '```txt tab={"span":2}\na\n```\n\n```txt\nb\n```\n\n```js tab\nc\n```\n```txt tab="D"\nd\n```\n```txt table\ne\n```',
      `tab-group(${tab("txt", code("txt", "a") + code("txt", "b"))}${tab("JavaScript", code("js", "c"))}${tab("D", code("txt", "d"))})${code("txt", "e")}`,
    ],
    ["```txt{2}\na\nb\n```", code("txt", "aline-marked(b)")],
    ["```txt\na // [!code --]\nb <!-- [!code ++] -->\n```", code("txt", "line-removed(a)line-added(b)")],
  ],
  docusaurus: [
    [':::note[A `b`]{title="no"}\n\na\n\n:::', note("A code(b)", "p(a)")],
    ["```txt\n// highlight-start\na\n// highlight-end\nb\n```", code("txt", "line-marked(a)b")],
    [
      '<Tabs>\n  <TabItem label="A">\n    :::note\n    a\n    :::\n  </TabItem>\n</Tabs>',
      `tab-group(${tab("A", note("Note", "p(a)"))})`,
    ],
    [
      ':::note\n<Tabs>\n<TabItem label="A">a</TabItem>\n</Tabs>\n:::\nb',
      `${note("Note", `tab-group(${tab("A", "p(a)")})`)}p(b)`,
    ],
  ],
  starlight: [
    [
      '```txt title="a {2}" ins={1} del="<b"\nx\na<b\n```',
      `code-block(code-title(a {2})${code("txt", "line-added(x)adel(&lt;b)")})`,
    ],
    ["!!! note", "p(!!! note)"],
  ],
  mkdocs: [
    ["!!! tip Mind the end\n    a", note("Mind the end", "p(a)", "tip")],
    ["!!! Slack water\n    a", note("Slack water", "p(a)")],
    ["!!! note annotate inline end\n    a", note("Note", "p(a)")],
    ['!!! warning inline "Mind *it*"\n    a\n\n    b\n\nc', `${note("Mind em(it)", "p(a)p(b)", "warning")}p(c)`],
    ['!!! note ""\n\n    a', "alert-note(p(a))"],
    ["???+ faq\n    a", "alert-note open(alert-title(FAQ)p(a))"],
    ["+ a\n+ b\n\n!!! note\n    c\n\n+ d", `ul(li(a)li(b))${note("Note", "p(c)")}ul(li(d))`],
    ["1. a\n\n    !!! note\n        b", `ol(li(p(a)${note("Note", "p(b)")}))`],
    [
      '=== "A"\n\n    !!! note\n        a\n\n=== "B"\n    b\n\n===! "C"\n    c',
      `tab-group(${tab("A", note("Note", "p(a)"))}${tab("B", "p(b)")})tab-group(${tab("C", "p(c)")})`,
    ],
    ["!!! note\n    ```txt\n    !!! tip\n    ```", note("Note", code("txt", "!!! tip"))],
    ["/// details | T\n    type: tip\n\na\n///", note("T", "p(a)", "tip")],
    ["/// tab | A\na\n///\n/// tab | B\nb\n///", `tab-group(${tab("A", "p(a)")}${tab("B", "p(b)")})`],
    ["A\n`B`\n:   a\n\n    b\n\nC\n\n: c", "dl(dt(A)dt(code(B))dd(p(a)p(b))dt(C)dd(p(c)))"],
    ["Été 😀\n:\t!!! note\n\n        a", `dl(dt(Été 😀)dd(${note("Note", "p(a)")}))`],
    ["<div markdown>\n*a*\n</div>\n*b*", "div(p(em(a)))p(em(b))"],
    ['<figure markdown="span">\n    *a*\n</figure>', "figure(p(em(a)))"],
    ["[a](b.md){ .button #go } c", 'p(a href="b.md"(a)span id="go"() c)'],
    ["a\n{: #here }", 'p(span id="here"()a)'],
    ["Use `a`{b} or {c}", "p(Use code(a){b} or {c})"],
    ["++ctrl+c++ in C++ or C++", "p(kbd(Ctrl)+kbd(C) in C++ or C++)"],
    ["==a *b*== if x == y == z", "p(mark(a em(b)) if x == y == z)"],
    [":material-ferry:{ .lg } a :material-check: at 10:30:15", "p( a ✓ at 10:30:15)"],
    [
      "[`Quay`][port.Quay.__init__], [tide][]",
      'p(span title="port.Quay.__init__"(code(Quay)), span title="tide"(tide))',
    ],
    ["a[row][column] [i][j] [a-z][A-Z] \\[a][quay]", "p(a[row][column] [i][j] [a-z][A-Z] [a][quay])"],
    ["At {{ a *b* }}, a^{{ c }} `{{ d }}`", "p(At expression({{ a *b* }}), a^{{ c }} code({{ d }}))"],
    ["{% raw %}a{% endraw %}", "p(a)"],
    ["A TEU, no TEUs.\n\n*[TEU]: Unit", 'p(A abbr title="Unit"(TEU), no TEUs.)'],
    ['``` { .txt hl_lines="1" }\na\n```', code("txt", "line-marked(a)")],
  ],
  mdbook: [
    ["```rust,ignore\n# a\n##b\n#c\n```", code("rust", "line-hidden(a)#b\n#c")],
    ["{{#quiz a.toml}}", "not-shown made-elsewhere(“quiz a.toml” is shown only on the original site.)"],
    ["```admonish\na\n```\n```txt\nb\n```", `${note("Note", "p(a)")}${code("txt", "b")}`],
    [
      '````admonish warning class="x" title="Mind *it*"\n```txt\na\n```\n````\nb',
      `${note("Mind em(it)", code("txt", "a"), "warning")}p(b)`,
    ],
    ["````txt\n```admonish\na\n```\n````", code("txt", "```admonish\na\n```")],
    [
      '<Sample number="2" title="a.rs" caption="A `Box<T>`">\n\n*a*\n\n</Sample>',
      "component-title(a.rs)p(em(a))caption(Sample 2: A code(Box&lt;T>))",
    ],
    ["<script>\nfind('<!--')\n</script>\n\na", "p(a)"],
    ["A <x-tip>*b*</x-tip> for <task-id>", "p(A em(b) for &lt;task-id>)"],
    ["The <title> stays\n\n```txt\n</title>\n```", `p(The &lt;title> stays)${code("txt", "&lt;/title&gt;")}`],
    ["Slack Tide\n: Still", 'dl(dt(span id="slack-tide"()Slack Tide)dd(p(Still)))'],
  ],
};

test.each(Object.entries(CASES).flatMap(([generator, cases]) => cases.map((row) => [generator, ...row])))(
  "%s renders %j",
  async (generator, markdown, expected) => {
    const { html } = await withBothParsers(markdown, { generator });
    expect(outline(html)).toBe(expected);
  },
);

test("outside a root, all of it is as on GitHub", async () => {
  const { html } = await render('::: tip\n!!! note\n: a ==b==\n\n```txt title="a" {1}\nb // [!code ++]\n```');
  expect(outline(html)).toBe(`p(::: tip\n!!! note\n: a ==b==)${code("txt", "b // [!code ++]")}`);
});

test("lint finds the same where it skips tags that only style", async () => {
  const { prose } = await withBothParsers("# H<sub>2</sub>O<br>\n\n<b>[a](a.md)\n\n## <code>[b](b.md)</code>");
  expect(prose.anchors).toEqual(["h2o", "b"]);
});

test("an MDX file has callouts outside a root too", async () => {
  const { html } = await withBothParsers(":::tip\na\n:::", { path: "page.mdx" });
  expect(outline(html)).toBe(note("Tip", "p(a)", "tip"));
});

test("a cross-reference that is nearly a defined label is still reported", async () => {
  const { diagnostics } = await render("[`a`][harbuor] [b][port.Quay]\n\n[harbour]: a.md", { generator: "mkdocs" });
  expect(diagnostics).toMatchObject([{ code: "reference-undefined", line: 1, column: 6 }]);
});

test("a heading with an emoji keeps the id of its name", async () => {
  const { prose } = await withBothParsers("## Launch :rocket:", { generator: "docusaurus" });
  expect(prose.anchors).toContain("launch-rocket");
});

test("a module's reference is a note that names it, without its options", async () => {
  const { html, prose } = await withBothParsers("::: port.Quay\n    options:\n      depth: 2\n\nAfter", {
    generator: "mkdocs",
  });
  expect(outline(html)).toMatch(/^div id="port.Quay"\([^(]*\(The reference for port.Quay [^)]*\)\)p\(After\)$/);
  expect(prose.anchors).toEqual(["port.Quay"]);
});

test.each([
  [
    "mkdocs",
    '!!! note "See [a](a.md)"\n    === "[b](b.md)"\n        Tide [c](c.md)\n\n[d](d.md)\n:   [[e]]',
    "1:15 2:10 3:14 5:1 6:5",
  ],
  ["vitepress", "> ::: tip See [a](a.md)\n> Tide [b](b.md)\n> :::\n\n> [!NOTE]\n> [[c]]", "1:15 2:8 6:3"],
])("links in the blocks of %s keep their places, and the text is searchable", async (generator, markdown, places) => {
  const { prose, sections } = await withBothParsers(markdown, { generator });
  expect(prose.links.map(({ line, column }) => `${line}:${column}`).join(" ")).toBe(places);
  expect(sections[0].text).toMatch(/See a\n.*Tide/s);
});

test("a tab and a fence can be linked to", async () => {
  const markdown = '## Ships\n\n=== "By sea"\n    ``` { .txt #route }\n    a\n    ```';
  const { prose } = await withBothParsers(markdown, { generator: "mkdocs" });
  expect(prose.anchors).toEqual(["ships", "route", "__tabbed_1_1", "by-sea", "ships-by-sea"]);
});

test("an author's own marks on code are only data", async () => {
  const { html } = await render(
    '<pre><code data-marks="x onclick=y,added\nmarked <script>">a\n&lt;script></code></pre>',
  );
  expect(hazards(html)).toEqual([]);
});

test("however blocks are mixed, no word is lost and no stand-in shows", async () => {
  const marks = ["::: tip", ":::", "!!! note", '=== "T"', "/// note", "///", ": WORD", "WORD", "- WORD", "```", ""];
  const line = fc.tuple(fc.constantFrom("", "", "  ", "    ", "> ", "\t", "- ", ":   "), fc.constantFrom(...marks));
  const property = fc.asyncProperty(
    fc.constantFrom("mkdocs", "starlight"),
    fc.array(line, { size: "medium", maxLength: 12 }),
    async (generator, lines) => {
      const markdown = lines.map((parts) => parts.join("")).join("\n");
      const { html } = await render(markdown, { generator });
      expect(html.split("WORD").length).toBe(markdown.split("WORD").length);
      expect(html).not.toMatch(/[#+]|<h1/);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});

test("indented lines below a list and a heading are one block of code, so a module's options are all hidden", async () => {
  const code = await withBothParsers("- a\n\n## B\n    one\n\n      two\n");
  expect(code.html).toContain("<code>one\n\n  two\n</code>");
  const options = await withBothParsers("- a\n\n::: port.Quay\n    options:\n      depth: 2\n", {
    generator: "mkdocs",
  });
  expect(options.html).not.toContain("depth");
});
