import { expect, test } from "vitest";
import { render } from "../markdown/render.js";

test.each([
  ["plain", "---\nid: a\n---\n"],
  ["below blank lines", "\n \n---\nid: a\n---\n"],
  ["closed by dots", "---\nid: a\n...\n"],
  ["with spaces after the fences", "--- \nid: a\n--- \n"],
  ["marked as YAML", "--- yaml \nid: a\n---\n"],
  ["as JSON", '---json\n{"id": "a"}\n---\n'],
  ["below a comment", "---\n# Why\nId: a\n---\n"],
])("reads frontmatter %s, and keeps the lines below it", async (_name, frontmatter) => {
  const { yaml, html, prose } = await render(`${frontmatter}[b](c)`);
  expect(yaml.value).toEqual({ id: "a" });
  expect(html).toBe('<p><a href="c">b</a></p>');
  expect(prose.links[0].line).toBe(frontmatter.split("\n").length);
});

test.each(["js", "javascript", " JS"])("---%s never runs", async (language) => {
  const { yaml } = await render(`---${language}\n{ id: (globalThis.frontmatterRan = true) }\n---\n`);
  expect(globalThis.frontmatterRan).toBeUndefined();
  expect(yaml.error).toMatchObject({ line: 1, fix: "Write the frontmatter as YAML." });
});

test.each(["---\nSome prose\n\n---\n", "+++\nSome prose\n+++\n"])("%j is not frontmatter", async (text) => {
  const { yaml, html } = await render(text);
  expect(yaml).toBeUndefined();
  expect(html).toContain("Some prose");
});

test.each([
  ["\n---\nid: a\nowner: @me\n---\nBody", 4],
  ["---\nid: a\n\nBody", 1],
])("%j has an error with its line, and still renders", async (text, line) => {
  const { yaml, html } = await render(text);
  expect(yaml.error.line).toBe(line);
  expect(html).toContain("Body");
});
