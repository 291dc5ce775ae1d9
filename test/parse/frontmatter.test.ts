// Where frontmatter ends, and that it is only ever read as data.
import { describe, expect, test } from "vitest";
import { loadRemark, loadSatteri } from "../../src/markdown/parser.js";
import { splitFrontmatter } from "../../src/parse/frontmatter.js";
import { render } from "../markdown/render.js";

describe.each([
  ["satteri", loadSatteri],
  ["remark", loadRemark],
])("with %s", (_parser, load) => {
  const page = async (text) => render(text, { parser: await load() });

  test.each([
    ["plain", "---\nid: a\n---\n", { id: "a" }],
    ["below blank lines", "\n \n---\nid: a\n---\n", { id: "a" }],
    ["above blank lines", "---\nid: a\n---\n\n\n", { id: "a" }],
    ["closed by dots", "---\nid: a\n...\n", { id: "a" }],
    ["with spaces after the fences", "--- \nid: a\n--- \n", { id: "a" }],
    ["marked as YAML", "--- yaml \nid: a\n---\n", { id: "a" }],
    ["as JSON", '---JSON\n{"id": "a"}\n---\n', { id: "a" }],
    ["below a comment", "---\n# Why\nId: a\n---\n", { id: "a" }],
    ["that is empty", "---\n---\n", undefined],
    ["with a key that starts with dashes", "---\nid: a\n---x: b\nc: d\n---\n", { id: "a", "---x": "b", c: "d" }],
    ["with a key that starts with dots", "---\nid: a\n...x: b\nc: d\n...\n", { id: "a", "...x": "b", c: "d" }],
    ["with dashes in a value", "---\nid: |-\n  a\n  ---\nc: d\n---\n", { id: "a\n---", c: "d" }],
  ])("reads frontmatter %s, and keeps the lines below it", async (_name, frontmatter, fields) => {
    const { yaml, html, prose } = await page(`${frontmatter}[b](c)`);
    expect(yaml.error).toBeUndefined();
    expect(yaml.value).toEqual(fields);
    expect(html).toBe('<p><a href="c">b</a></p>');
    expect(prose.links[0].line).toBe(frontmatter.split("\n").length);
  });

  test.each(["----", "--- # end"])("a block that is meant to end in %j has its error on that line", async (line) => {
    const { yaml } = await page(`---\nid: a\n${line}\n\nIntro\n\n---\nMore`);
    expect(yaml.error).toMatchObject({ line: 3, fix: expect.stringContaining("exactly ---") });
    expect(yaml.value).toEqual({ id: "a" });
  });

  test.each([
    ["---\n----\nstatus: draft\n---", 2],
    ["---\n\n---\nstatus: draft\n---", 3],
    ["----\nstatus: draft\n----", 1],
    ["--- # about\nstatus: draft\n---", 1],
    ["---\n\n```yaml\nstatus: draft\n```\n\n---", 3],
    ["---\n~~~\nstatus: draft\n~~~\n---", 2],
  ])("fields that open as in %j are an error, and stay on the page", async (text, line) => {
    const { yaml, html } = await page(`${text}\n\nBody`);
    expect(yaml.error.line).toBe(line);
    expect(html).toMatch(/status.*draft/);
  });

  test("a doubled opening is an error however long the fields are", async () => {
    const { yaml } = await page(`---\n---\nsummary: ${"word ".repeat(400)}\ndraft: true\n---\nBody`);
    expect(yaml.error.line).toBe(2);
  });

  test("prose that looks like a field, between an empty block and a rule, is prose", async () => {
    const { yaml, html } = await page("---\n---\nusage: run the tool\n\n---\nMore");
    expect(yaml.error).toBeUndefined();
    expect(html).toContain("<p>usage: run the tool</p>");
  });

  test.each(["----", "--- # more", "---x"])("a line %j in the block is an error, and hides no field", async (line) => {
    const { yaml, html } = await page(`---\nid: a\n${line}\ndraft: true\n---\nBody`);
    expect(yaml.error).toBeDefined();
    expect(yaml.value.draft).toBe(true);
    expect(html).toBe("<p>Body</p>");
  });

  test.each(["---\nSome prose\n\n---\n", "+++\nSome prose\n+++\n"])("%j is not frontmatter", async (text) => {
    const { yaml, html } = await page(text);
    expect(yaml).toBeUndefined();
    expect(html).toContain("Some prose");
  });

  test.each([
    ["\n---\nid: a\nowner: @me\n---\nBody", 4],
    ["---\nid: a\n\nBody", 1],
    ["---\nid: a\n----\nBody", 1],
  ])("%j has an error with its line, and still renders", async (text, line) => {
    const { yaml, html } = await page(text);
    expect(yaml.error.line).toBe(line);
    expect(html).toContain("Body");
  });
});

test.each([
  ["---\n---\ndraft: true\n---\nBody", "Remove this one."],
  ["---\n```yaml\ndraft: true\n```\n---\nBody", "Remove the two lines of the fence."],
  ["---\n---\nNote: this is prose\n\n---\n", undefined],
  ["---\n```js\ndraft: true\n```\n---\n", undefined],
])("fields that were pasted with their own marks are not passed over: %j", (text, fix) => {
  expect(splitFrontmatter(text).yaml?.error?.fix).toBe(fix);
});

test("the first closing line ends the block, and the body stays as written", () => {
  expect(splitFrontmatter("---\nid: a\n---\n\n...\n--- \n").markdown).toBe("---\n\n---\n\n...\n--- \n");
  expect(splitFrontmatter("---\nid: a\n...\nb: c\n---\n").markdown).toBe("---\n\n---\nb: c\n---\n");
  expect(splitFrontmatter("---\nid: a\n---")).toMatchObject({ yaml: { value: { id: "a" } }, markdown: "---\n\n---" });
});

test("a block of any length is read whole", () => {
  for (let length = 1; length < 1200; length++) {
    const id = "a".repeat(length);
    expect(splitFrontmatter(`---\nid: ${id}\n---x: b\n... \nBody`).yaml.value).toEqual({ id, "---x": "b" });
  }
});

test("a flood of blank lines takes no time, in the block or below it", () => {
  const blank = "\n".repeat(200_000);
  expect(splitFrontmatter(`---\nid: a${blank}b: c${blank}---${blank}`).yaml.value).toEqual({ id: "a", b: "c" });
  expect(splitFrontmatter(`---\nid: a${blank}Body`).yaml.error.message).toMatch(/never closed/);
});

// These use gray-matter as it is installed. The bundle leaves its engines out, so a test of the bundle could not fail.
test.each(["js", "javascript", " JS"])("---%s never runs", (language) => {
  const opening = `---${language}\n{ id: (globalThis.frontmatterRan = true) }\n`;
  const closed = splitFrontmatter(`${opening}---\n`);
  const unclosed = splitFrontmatter(opening);
  expect(globalThis.frontmatterRan).toBeUndefined();
  expect(closed.yaml.error).toMatchObject({ line: 1, fix: "Write the frontmatter as YAML." });
  expect(unclosed).toEqual({ markdown: opening });
});
