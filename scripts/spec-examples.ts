// Runs a CommonMark or GFM specification's examples through the pipeline, and accounts for every difference.
import { readFileSync } from "node:fs";
import type { Element, Root, RootContent } from "hast";
import { raw } from "hast-util-raw";
import { SANITIZE_SCHEMA } from "../src/markdown/allowed-html.js";
import { renderMarkdown } from "../src/markdown/pipeline.js";
import { escapeHtml } from "../src/model/html.js";
import type { RepoPath } from "../src/model/paths.js";
import { fillHoles } from "../src/model/prose.js";

interface Example {
  readonly markdown: string;
  readonly expected: string;
  readonly actual: string;
}

/** A deliberate difference, as the rewriting that undoes it. */
interface Cause {
  readonly name: string;
  /** Applied to the specification's HTML alone, so that it can excuse nothing that we let through. */
  readonly expected?: (html: string, example: Example) => string;
  /** Applied to each element of both sides. A result replaces the element. */
  readonly element?: (node: Element, example: Example, ours: boolean) => RootContent[] | undefined;
}

const EXAMPLE = /^`{32} example.*\n([\s\S]*?)^\.\n([\s\S]*?)^`{32}$/gm;
const BLOCK = /^(?:p|div|h\d|[uod]l|li|blockquote|pre|hr|table|thead|tbody|t[rdh])$/;

const parse = (value: string): Root => raw({ type: "root", children: [{ type: "raw", value }] } as Root) as Root;

function textOf(node: RootContent): string {
  if (node.type === "element") return node.children.map(textOf).join("");
  return node.type === "text" ? node.value : "";
}

function dropping(tags: RegExp, property: string): Cause["element"] {
  return (node) => {
    if (tags.test(node.tagName)) delete node.properties[property];
    return undefined;
  };
}

function isBareAutolink(node: Element, { expected }: Example): boolean {
  const encoded = String(node.properties.href).replace(/%(?![\dA-F]{2})/g, "%25");
  const href = decodeURI(encoded);
  const text = textOf(node);
  const bare = /^(?:https?:|www\.)|@/.test(text) && [text, `http://${text}`, `mailto:${text}`].includes(href);
  return bare && !expected.includes("<a ");
}

const CAUSES: readonly Cause[] = [
  { name: "heading ids", element: dropping(/^h\d$/, "id") },
  { name: "tabindex on what scrolls", element: dropping(/^(?:pre|table)$/, "tabIndex") },
  {
    name: "highlighting spans",
    element: (node) =>
      node.tagName === "span" && /^t-/.test(`${node.properties.className}`) ? node.children : undefined,
  },
  {
    name: "task-list classes and labels",
    element: ({ tagName, properties }) => {
      if (tagName === "input") delete properties.ariaLabel;
      if (/^(?:contains-task-list|task-list-item)$/.test(`${properties.className}`)) delete properties.className;
      return undefined;
    },
  },
  {
    name: "GFM autolinks",
    element: (node, example) => (node.tagName === "a" && isBareAutolink(node, example) ? node.children : undefined),
  },
  { name: "bare ftp:// addresses stay text", expected: (html) => html.replace(/<a href="(ftp:[^"]*)">\1<\/a>/g, "$1") },
  {
    name: "[[id]] links",
    element: (node, { markdown }, ours) => {
      const value = `[[${node.properties.href}]]`;
      return ours && node.tagName === "a" && markdown.includes(value) ? [{ type: "text", value }] : undefined;
    },
  },
  {
    name: "an empty alt on pictures without one",
    expected: (html) => html.replace(/<img (?![^>]*alt=)/g, '<img alt="" '),
  },
  {
    name: "comments as CommonMark 0.31 defines them",
    expected: (html) => html.replace(/(?<!<code>)&lt;!--(?:&gt;|.*?--&gt;)/g, ""),
  },
  { name: "sanitising: comments dropped", expected: (html) => html.replace(/<!--(?:-?>|[\s\S]*?-->)/g, "") },
  {
    name: "sanitising: other tags shown as typed",
    expected: (html) =>
      html.replace(/<(?!!--)(?=[!?]|\/?([a-z][^\s/>]*))/gi, (sign, tag = "") =>
        SANITIZE_SCHEMA.tagNames?.includes(tag.toLowerCase()) ? sign : "&lt;",
      ),
  },
  {
    name: "sanitising: a block left with no tags is a paragraph",
    expected: (html) =>
      html.replace(/^(?:[^<]|< )+(?=<p>|$)/, (text) => text.trim() && `<p>${text.replace(/^ +/gm, "")}</p>`),
  },
  {
    name: "sanitising: attributes dropped",
    element: ({ tagName, properties }, _example, ours) => {
      const rules = ["*", tagName].flatMap((tag) => SANITIZE_SCHEMA.attributes?.[tag] ?? []);
      const allowed = rules.map((rule) => (typeof rule === "string" ? rule : rule[0]));
      if (ours || tagName === "input") return undefined;
      for (const name in properties) if (!allowed.includes(name)) delete properties[name];
      return undefined;
    },
  },
];

/** The nodes as HTML in one spelling, with the causes undone. NUL marks where a block's tag is. */
function canonical(
  nodes: readonly RootContent[],
  causes: readonly Cause[],
  example: Example,
  ours: boolean,
  pre = false,
): string {
  const parts = nodes.map((node) => {
    if (node.type === "text")
      return escapeHtml(pre ? node.value.replaceAll("\n", "\\n").replaceAll(" ", "·") : node.value);
    if (node.type !== "element") return `<!${node.type}>`;
    for (const { element } of causes) {
      const replacement = element?.(node, example, ours);
      if (replacement) return canonical(replacement, causes, example, ours, pre);
    }
    const { tagName, properties, children } = node;
    const attributes = Object.entries(properties).map(([name, value]) => ` ${name}="${escapeHtml(`${value}`)}"`);
    const inner = canonical(children, causes, example, ours, pre || tagName === "pre");
    const edge = BLOCK.test(tagName) ? "\0" : "";
    return `${edge}<${tagName}${attributes.sort().join("")}>${edge}${inner}${edge}</${tagName}>${edge}`;
  });
  return parts.join("");
}

function agree(example: Example, causes: readonly Cause[]): boolean {
  const expected = causes.reduce((html, cause) => cause.expected?.(html, example) ?? html, example.expected);
  function comparable(html: string, ours: boolean): string {
    const marked = canonical(parse(html.trimEnd()).children, causes, example, ours);
    // Only line ends beside a block's tags are layout.
    return `\0${marked}\0`.replace(/[ \n]*\0[ \n\0]*/g, "");
  }
  return comparable(expected, false) === comparable(example.actual, true);
}

/** Drops each cause in turn that the example can do without. */
function neededCauses(example: Example): readonly Cause[] {
  let needed = CAUSES;
  for (const cause of CAUSES) {
    const fewer = needed.filter((other) => other !== cause);
    if (agree(example, fewer)) needed = fewer;
  }
  return needed;
}

async function render(markdown: string): Promise<string> {
  const { prose } = await renderMarkdown(markdown, { path: "example.md" as RepoPath, draw: true });
  const lead = prose.lead ? `<h1 id="${escapeHtml(prose.lead.anchor)}">${prose.lead.html}</h1>` : "";
  return fillHoles(lead + prose.html, (kind, index) => {
    const { url = "", text = "", attributes = "" } = prose.links[index] ?? {};
    if (kind === "attributes") return ` href="${escapeHtml(url)}"`;
    if (kind === "label") return escapeHtml(url);
    return `<img src="${escapeHtml(url)}" alt="${escapeHtml(text)}"${attributes}>`;
  });
}

const [path] = process.argv.slice(2);
const found = path ? [...readFileSync(path, "utf8").replaceAll("→", "\t").matchAll(EXAMPLE)] : [];
if (found.length === 0) {
  console.error("Usage: npm run spec -- PATH, where PATH is the spec.txt of CommonMark or GFM.");
  process.exit(2);
}

const counts = new Map(["identical", ...CAUSES.map(({ name }) => name), "unexplained"].map((name) => [name, 0]));
for (const [index, [, markdown = "", expected = ""]] of found.entries()) {
  const example = { markdown, expected, actual: await render(markdown) };
  let names = ["identical"];
  if (!agree(example, CAUSES)) {
    names = ["unexplained"];
    console.log(`Example ${index + 1}`, example);
    process.exitCode = 1;
  } else if (!agree(example, [])) {
    names = neededCauses(example).map(({ name }) => name);
  }
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
}
console.log(`${found.length} examples; one may differ for several causes`);
for (const [name, count] of counts) console.log(`${String(count).padStart(5)}  ${name}`);
