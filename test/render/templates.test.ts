// Every template reads only what its view has, and is laid out to be read.
import { readdirSync, readFileSync } from "node:fs";
import { Eta } from "eta/core";
import { expect, test } from "vitest";
import { readTemplates, withoutLayout } from "../../scripts/compile-templates.js";
import { typeErrorsIn } from "../../scripts/template-types.js";

const VIEWS = new URL("../../src/render/views/", import.meta.url);
const viewLines = () => readdirSync(VIEWS).flatMap((file) => readFileSync(new URL(file, VIEWS), "utf8").split("\n"));

test("every template fits the type of its view", () => {
  expect(typeErrorsIn(readTemplates())).toEqual([]);
});

test("a template that does not fit its view is reported, with its line", () => {
  const wrong = {
    "new/section": "<p>A template with no view</p>",
    "parts/extras": '<%~ part("parts/list", { label: "Notes", itmes: [] }) %>',
    "parts/faults": '<%~ part("parts/lsit", { label: "Notes", items: [] }) %>',
    "parts/link": "<p>\n<%~ it.title %>",
    "parts/links": "<% for (const link of\n  it.links) { %>\n  <b>\\\n    <%= link.titel %>\n<% } %>",
    "parts/list": "<%= it.items %>",
    "site/document": "<nav>\n  <% if (it.prevous) { %>Previous<% } %>",
  };
  expect(typeErrorsIn(new Map(Object.entries(wrong)))).toEqual([
    expect.stringMatching(/^templates\/new\/section.eta:1: .*'new\/section' does not exist on type 'Views'/),
    expect.stringMatching(/^templates\/parts\/extras.eta:1: .*'itmes' does not exist/),
    expect.stringMatching(/^templates\/parts\/faults.eta:1: .*"parts\/lsit"/),
    expect.stringMatching(/^templates\/parts\/link.eta:2: .*declared as Html/),
    expect.stringMatching(/^templates\/parts\/links.eta:4: .*'titel' does not exist/),
    expect.stringMatching(/^templates\/parts\/list.eta:1: .*'readonly string\[\]' is not assignable/),
    expect.stringMatching(/^templates\/site\/document.eta:2: .*'prevous' does not exist/),
  ]);
});

test("every name in the table of views has a template", () => {
  const names = viewLines().flatMap((line) => /^ {2}"(.+\/.+)":/.exec(line)?.[1] ?? []);
  expect(names.sort()).toEqual([...readTemplates().keys()].sort());
});

test("every template is drawn by the code or by another template", () => {
  const source = new URL("../../src/", import.meta.url);
  const files = readdirSync(source, { recursive: true }).filter((file) => /^(?!render.views).*\.ts$/.test(file));
  const templates = readTemplates();
  const callers = [...templates.values(), ...files.map((file) => readFileSync(new URL(file, source), "utf8"))].join();
  expect([...templates.keys()].filter((name) => !callers.includes(`"${name}"`))).toEqual([]);
});

test("no view has an optional field, which could be misspelt unnoticed", () => {
  expect(viewLines().filter((line) => /(?<!isHtml)\?:|Partial</.test(line))).toEqual([]);
});

test("no line of a template is over 120 characters, or has a space after its backslash", () => {
  const faulty = [...readTemplates()].flatMap(([name, template]) =>
    template
      .split(/\r?\n/)
      .filter((line) => line.length > 120 || /\\\s+$/.test(line))
      .map((line) => `${name}: ${line}`),
  );
  expect(faulty).toEqual([]);
});

test.each(["\n", "\r\n"])("layout does not reach the page, and a value keeps its own, with line end %j", (lineEnd) => {
  const lines = ["<p>\\", "  <b>a</b> \\", "  <i>b</i>\\", "</p>", "<pre>\\", "  <%= it.code %>", "</pre>"];
  const html = new Eta().renderString(withoutLayout(lines.join(lineEnd)), { code: "one \\\n  two" });
  expect(html).toBe("<p><b>a</b> <i>b</i></p>\n<pre>one \\\n  two</pre>");
});
