// Emoji and authors' HTML in a page that belongs to no docs root.
import { expect, test, vi } from "vitest";
import { render, withBothParsers } from "./render.js";

const loads = vi.hoisted(() => ({ emoji: 0 }));
vi.mock("../../src/markdown/emoji.js", (original) => {
  loads.emoji++;
  return original();
});

const htmlOf = async (text, options) => (await withBothParsers(text, options)).html;

test("the table of emoji is loaded only for text that may hold one", async () => {
  await render("At 10:30:45, a::ship::b");
  await render("`:ship:`\n\n```\n:ship:\n```");
  expect(loads.emoji).toBe(0);
  await render(":ship:");
  expect(loads.emoji).toBe(1);
});

test.each([
  [":warning: Ice", "<p>⚠️ Ice</p>"],
  [":+1::ship: (:x:)", "<p>👍🚢 (❌)</p>"],
  ["_:ship:_ :white\\_check\\_mark:", "<p><em>🚢</em> ✅</p>"],
  ["[:ship: Go](a.md)", ">🚢 Go</a>"],
  ["| a |\n| - |\n| :x: |", "<td>❌</td>"],
  ["<details><summary>:ship: More</summary></details>", "<summary>🚢 More</summary>"],
  [":ship:{name} :material-check:", "<p>🚢{name} :material-check:</p>"],
])("%j has its emoji", async (markdown, expected) => expect(await htmlOf(markdown)).toContain(expected));

test.each([
  "10:100:45 and fe80::a:b and Vec::new::x",
  "`:x:` <code>:x:</code> <samp>:x:</samp>",
  "    :x:",
  "https://a.example/?b=:x: <https://a.example/#:x:> www.a.example/=:x:",
  "<div>ftp://a.example/=:x:</div>",
  "[a](b/:x:/c.md) ![:x:](a.png)",
  ":constructor: :no_such_name:",
])("%j has none", async (markdown) => {
  const html = await htmlOf(`${markdown}\n\n:ship:`);
  expect(html.match(/\p{Extended_Pictographic}/gu)).toEqual(["🚢"]);
});

test("a heading shows its emoji, and has their names in its id", async () => {
  const { prose } = await withBothParsers("# :ship: Port\n## **:x:** Ice\n## :x: Ice\n<h2>Fog :warning:</h2>");
  expect(prose.lead.text).toBe("🚢 Port");
  expect(prose.anchors).toEqual(["ship-port", "x-ice", "x-ice-1", "fog-warning"]);
});

test("in a docs root it keeps the generator's id too", async () => {
  const { prose } = await withBothParsers("## :ship: Port\n<h2>Fog & :x:</h2>", { generator: "mkdocs" });
  expect(prose.anchors).toEqual(expect.arrayContaining(["port", "ship-port", "fog-x", "fog--x"]));
});

const COLUMNS =
  '<table>\n<colgroup>\n<col width="30%" />\n<col span="2" />\n</colgroup>\n<tr><td>a</td></tr>\n</table>';

test.each([{}, { generator: "mkdocs" }, { generator: "vitepress" }, { path: "page.mdx" }])(
  "a table keeps its columns in %j",
  async (options) => {
    const html = (await htmlOf(COLUMNS, options)).replaceAll("\n", "");
    expect(html).toMatch(/^<table[^>]*><colgroup><col width="30%"><col span="2"><\/colgroup><tbody>/);
  },
);

test.each([
  ['<font color="red">Ice</font> <big>ahead</big>', "<p>Ice ahead</p>"],
  ["Copy <source> to <table> by <col> at <time>", "<p>Copy &lt;source> to &lt;table> by &lt;col> at &lt;time></p>"],
  ["A <header> ends in `</header>`", "<p>A &lt;header> ends in <code>&lt;/header></code></p>"],
  ["A <table> ends in `</table>`", "<p>A &lt;table> ends in <code>&lt;/table></code></p>"],
  ["Let <var>n</var> be", "<p>Let <var>n</var> be</p>"],
])("%j loses no words and shows no markup", async (markdown, expected) =>
  expect(await htmlOf(markdown)).toBe(expected),
);

test("a source's address may hold commas", async () => {
  const { prose } = await withBothParsers('<picture><source srcset="\n a.png?b=c,d 1x, e.png 2x"></picture>');
  expect(prose.links.map(({ url }) => url)).toEqual(["a.png?b=c,d"]);
});

test.each([
  "|a|b|\n|-|-|\n|https://a.example/x|two|",
  "|a|b|\n|-|-|\n|**HTTP://a.example/?b=https://c.example**|two|",
  "https://a.example/x|two\n-|-",
])("a bare address ends with its cell in %j", async (markdown) =>
  expect(await htmlOf(markdown)).toMatch(/>two<\/t[dh]>/),
);
