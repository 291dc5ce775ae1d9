import { expect, test } from "vitest";
import { parseMarkdownFile } from "../../../src/parse/markdown-file.js";
import { render } from "../render.js";
import { read } from "./read.js";

test.each([
  ['<Aside type="danger" title="Ice">\n  Slow\n</Aside>', /alert-caution"><p class="alert-title">Ice<\/p><p>Slow/],
  ["<Tip>Slow</Tip>", /^<div class="alert alert-tip"><p class="alert-title">Tip<\/p><p>Slow/],
  ['<Accordion title="Ice" defaultOpen>Slow</Accordion>', /^<details [^>]*open><summary[^>]*>Ice<\/summary><p>Slow/],
  [
    '<ShipTabs>\n<TabItem label="A">a</TabItem>\n<TabItem value="b">c</TabItem>\n</ShipTabs>',
    /^(?!.*group.*group).*>A<.*<p>a<.*>b<.*<p>c</,
  ],
  [
    '<Tabs values={[{ value: "a", label: "A" }, { value: "b", label: "B" }]}>\n<TabItem value="b">c</TabItem>\n</Tabs>',
    /tab-label">B</,
  ],
  ["<Tabs items={['A', 'B']}>\n<Tabs.Tab>c</Tabs.Tab>\n<Tabs.Tab>d</Tabs.Tab>\n</Tabs>", />A<.*>c<.*>B<.*>d</],
  [
    '<CardGrid>\n<Card title="A">b</Card>\n</CardGrid>',
    /^<div class="content-cards"><div class="content-card"><p class="content-card-title">A<\/p><p>b/,
  ],
  [
    '<LinkCard title="A" href="a.md" description="b" />',
    /content-card-link"><p class="content-card-title"><a href="a.md">A<\/a><\/p><p>b/,
  ],
  ['<LinkButton href="a.md">\n  Go\n</LinkButton>', /^<p><span class="link-button"><a href="a.md">Go/],
  ["<Steps>\n1. a\n</Steps>", /^<div class="steps"><ol><li>a/],
  ['<Steps>\n<Step title="A">b</Step>\n</Steps>', /<div class="step"><p class="component-title">A<\/p><p>b/],
  ["<FileTree>\n- a\n</FileTree>", /^<div class="file-tree"><ul><li>a/],
  ['Now <Badge text="New" variant="tip" /><Icon name="a" />', /^<p>Now <span class="pill pill-tip">New<\/span><\/p>$/],
  ['export const a = `let b`\n\n<Code code={a} lang="js" />', /t-keyword">let/],
  ['<CodeBlock language="js">\n{`a\n\n*b*`}\n</CodeBlock>', /language-js">a\n\n\*b\*/],
  ["<Code code={loaded} />", /^<div class="not-shown">This code/],
  ["<ThemedImage sources={{ light: useBaseUrl('/a.png'), dark: b }} alt='c' />", /<img src="\/a.png" alt="c">/],
  ["<ThemedImage sources={{ light: 'a.png', dark: 'b.png' }} />", /"only-light"><img src="a.*"only-dark"><img src="b/],
  ['<Heading as="h3" id="a">B</Heading>', /^<h3 id="b"><span id="a">/],
  ['<YouTube id="a1" title="Tour" />', /<a href="https:\/\/youtu.be\/a1">Tour \(youtu.be\)/],
  [
    '<iframe src="https://a.example/b"></iframe>',
    /^<p class="embed"><a href="https:\/\/a.example\/b">Open on a.example/,
  ],
  ['<Crane title="A">\n  *b*\n</Crane>', /^<p class="component-title">A<\/p><p><em>b<\/em><\/p>$/],
  [
    'See <Crane href="https://a.example">a</Crane> <Crane href="b">c</Crane>',
    /^<p>See <a href="https:\/\/a.example">a<\/a> c<\/p>$/,
  ],
  ["<Crane />", /^<div class="not-shown made-elsewhere">Crane is shown only/],
  [
    '<Crane pkg="<a>" dev class="b" from="../c.md" load={d} />',
    /site\. <code>pkg="&lt;a>"<\/code> <code>dev<\/code><\/div>$/,
  ],
  ["<Crane setup={`\n  a:\n    <b>\n`} />", /<\/div><pre[^>]*><code class="language-text">a:\n {2}&lt;b&gt;</],
  ['Run <Crane pkg="a" />', /title="Crane pkg=&quot;a&quot;"/],
  ["Built by <Crane />", /^<p>Built by <span class="not-shown" title="Crane">/],
])("%j", async (text, html) => {
  expect((await read(text)).html).toMatch(html);
});

test.each([
  [
    "<script setup>\nconst port = 'Oban'\n\n// <b>\n</script>\n\nIn {{ port }} {a}\n\n<style>\n\na {}\n</style>",
    "<p>In Oban {a}</p>",
  ],
  ["<ClientOnly>\n  <template #title>\n    *a*\n  </template>\n</ClientOnly>", "<p><em>a</em></p>"],
  ['<router-link :to="withBase(\'/a\')" @click="b > c">d</router-link>', '<p><a href="/a">d</a></p>'],
  [
    'A <a :href="ship.url">{{ ship.name }}</a> <T>',
    '<p>A <a><span class="expression">{{ ship.name }}</span></a> &lt;T></p>',
  ],
  [
    '<p v-for="a in b">{{ a }}</p>',
    '<div class="not-shown made-elsewhere">Generated content is shown only on the original site.</div>',
  ],
  ["<code v-pre>{{ 'a' }}</code>", "<p><code>{{ 'a' }}</code></p>"],
  ["<pre>\n# *a*\n</pre>", '<pre tabindex="0"># *a*\n</pre>'],
])("Vue: %j", async (text, html) => {
  expect(await read(text, "vitepress")).toMatchObject({ html, findings: [] });
});

test("in Vue, indented lines are code, and a badge is no part of a heading's id", async () => {
  const { html, prose } = await read('## Fees <Badge text="new" />\n\n    <Crane />', "vitepress");
  expect(prose.headings).toMatchObject([{ anchor: "fees", text: "Fees" }]);
  expect(html).toMatch(/title="new".*<code>&lt;Crane \/&gt;/s);
});

test("a page shows the fields of its frontmatter", async () => {
  const source = { path: "a.md", text: "---\ntitle: Fees\n---\n# {{ $frontmatter.title }}", diagnostics: [] };
  const { prose } = await parseMarkdownFile(source, { draw: true, rules: { generator: "vitepress" } });
  expect(prose.lead.text).toBe("Fees");
});

test("in any root, the tags that a browser acts on are not shown as typed", async () => {
  const text = `<style>\na {}\n</style>\n\n<div><object\n data="https://a.example"></object> <a href="b.md">b</a></div>

<button>Go</button> <svg><text>c</text></svg> <title> <ship-id>`;
  const { html, links } = await read(text, "mkdocs");
  expect(html).toMatch(/^<div><p class="embed"><a href="https:\/\/a.example">.*<p>Go +&lt;title> &lt;ship-id><\/p>$/s);
  expect(links).toEqual(["b.md 6:37"]);
  expect((await render(text)).html).toContain("&lt;button>");
});

test("a page's summary is its first paragraph of prose", async () => {
  const text = '<Lesson href="https://a.example" title="Buy" />\n\n[A](a.md) | [B](b.md)\n\nShips [moor](c.md).';
  expect((await read(text, "vitepress")).prose.excerpt).toBe("Ships moor.");
});
