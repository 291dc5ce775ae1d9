// One pass over the sanitised HTML tree: it names headings, leaves a hole at each link, and queues the code blocks.
import type { Element, ElementContent, Root } from "hast";
import { FILE_START, type Position } from "../model/diagnostic.js";
import { escapeHtml } from "../model/html.js";
import { LIMITS } from "../model/limits.js";
import { hole, type Link } from "../model/prose.js";
import { markAlert } from "./alerts.js";
import { isDiagram } from "./diagram.js";
import { DISPLAY_MATHS, INLINE_MATHS } from "./dollar-maths.js";
import type { Outline, TextSection } from "./outline.js";
import { classifyUrl, isPictureData } from "./urls.js";

type Raw = { type: "raw"; value: string };

/** Code, maths or a diagram. Its HTML goes into `node`. */
export interface CodeBlock extends Position {
  readonly language: string;
  readonly code: string;
  readonly node: Raw;
  /** The section that it stands in. */
  readonly section: TextSection;
}

export interface Enriched {
  readonly links: Link[];
  readonly blocks: CodeBlock[];
  readonly unsafeUrls: Position[];
}

const ENDS_A_LINE = new Set(["p", "li", "tr", "dt", "dd", "div", "summary", "br", "figcaption"]);
const HEADING_DEPTHS = new Map([1, 2, 3, 4, 5, 6].map((depth) => [`h${depth}`, depth]));

const raw = (value: string): Raw => ({ type: "raw", value });
const attribute = (name: string, value: unknown): string => (value ? ` ${name}="${escapeHtml(String(value))}"` : "");

export function textOf(node: ElementContent): string {
  if (node.type !== "element") return node.type === "text" ? node.value : "";
  return node.children.length === 0 ? String(node.properties.dataWiki ?? "") : node.children.map(textOf).join("");
}

function languageOf(code: ElementContent | undefined): string {
  const names = code?.type === "element" ? code.properties.className : undefined;
  return Array.isArray(names) ? String(names[0] ?? "") : "";
}

export function enrich(root: Root, outline: Outline, headingShift: number): Enriched {
  const links: { link: Link; sentence?: () => string }[] = [];
  const blocks: CodeBlock[] = [];
  const unsafeUrls: Position[] = [];

  function place({ position }: Element): Position {
    return position ? { line: position.start.line, column: position.start.column } : FILE_START;
  }

  function codeBlock(element: Element, language: string): Raw {
    const block = { ...place(element), language, code: textOf(element), node: raw(""), section: outline.section };
    blocks.push(block);
    // A diagram's source holds what no reader sees, such as comments and URLs. Its labels are written once it is drawn.
    if (!isDiagram(language)) outline.write(element.tagName === "pre" ? `${block.code}\n` : block.code);
    return block.node;
  }

  function picture(element: Element): Raw {
    const { src, srcSet, alt, width, height, title, align, media } = element.properties;
    const url = String(src ?? String(srcSet ?? "").split(/[\s,]/)[0]);
    const text = String(alt ?? "");
    if (classifyUrl(url) === "unsafe" && !isPictureData(url)) {
      unsafeUrls.push(place(element));
      return raw(escapeHtml(text));
    }
    const attributes = Object.entries({ width, height, title, align, media })
      .map(([name, value]) => attribute(name, value))
      .join("");
    links.push({
      link: { ...place(element), kind: element.tagName === "img" ? "image" : "source", url, text, attributes },
    });
    return raw(hole("picture", links.length - 1));
  }

  function anchor(element: Element, depth: number): ElementContent | Raw {
    const { href, dataWiki, id, name, title, ariaLabel } = element.properties;
    const url = String(dataWiki ?? href ?? "");
    const kind = dataWiki ? "local" : href === undefined ? undefined : classifyUrl(url);
    const ids = [...new Set([id, name])].flatMap((value) => (value ? outline.anchor(String(value)) : []));
    if (kind === "unsafe") unsafeUrls.push(place(element));
    const index = links.length;
    const attributes = attribute("title", title) + attribute("aria-label", ariaLabel);
    if (kind === "local") {
      links.push({
        link: { ...place(element), kind: dataWiki ? "wiki" : "link", url, text: "", attributes },
        sentence: outline.sentenceHere(),
      });
    }
    const unlabelled = dataWiki && element.children.length === 0;
    if (unlabelled) outline.write(url);
    visitChildren(element, depth);
    const remoteHref = kind === "remote" ? attribute("href", url) : "";
    const target = kind === "local" ? hole("attributes", index) : remoteHref + attributes;
    const opening = `<a${target}${attribute("id", ids[0])}>`;
    const alias = ids[1] ? `<span${attribute("id", ids[1])}></span>` : "";
    const content = unlabelled ? [raw(hole("label", index))] : element.children;
    return { type: "root", children: [raw(alias + opening), ...content, raw("</a>")] } as unknown as ElementContent;
  }

  function heading(element: Element, level: number, ownId: string | undefined): void {
    const { anchor: id } = outline.heading(level, textOf(element));
    element.tagName = `h${Math.min(6, level + headingShift)}`;
    element.properties.id = id || undefined;
    if (ownId && ownId !== id)
      element.children.unshift({ type: "element", tagName: "span", properties: { id: ownId }, children: [] });
  }

  function visit(node: ElementContent, depth: number): ElementContent | Raw {
    if (node.type === "text") outline.write(node.value.includes("\n") ? node.value.replaceAll("\n", " ") : node.value);
    if (node.type !== "element") return node.type === "text" ? node : raw("");
    const { tagName, properties } = node;
    if (tagName === "a") return anchor(node, depth);
    if (tagName === "img" || tagName === "source") return picture(node);
    if (
      tagName === "pre" &&
      node.children.length === 1 &&
      node.children[0]?.type === "element" &&
      node.children[0].tagName === "code"
    ) {
      return codeBlock(node, languageOf(node.children[0]));
    }
    if (tagName === "code" && [INLINE_MATHS, DISPLAY_MATHS].includes(languageOf(node)))
      return codeBlock(node, languageOf(node));

    const level = properties.id === "footnote-label" ? undefined : HEADING_DEPTHS.get(tagName);
    const ownId = properties.id ? outline.anchor(String(properties.id)) : undefined;
    if (ownId) properties.id = ownId;
    if (level) heading(node, level, ownId);
    else if (tagName === "blockquote") markAlert(node);
    else if (tagName === "table" || tagName === "pre") properties.tabIndex = 0;
    else if (tagName === "input") properties.ariaLabel = properties.checked ? "Done" : "Not done";
    visitChildren(node, depth);
    if (level) outline.dropHeadingText();
    else if (ENDS_A_LINE.has(tagName)) outline.write("\n");
    return node;
  }

  function visitChildren({ children }: Root | Element, depth: number): void {
    if (depth > 3 * LIMITS.nesting) throw new RangeError("nesting");
    for (let at = 0; at < children.length; at++)
      children[at] = visit(children[at] as ElementContent, depth + 1) as ElementContent;
  }

  visitChildren(root, 0);
  return {
    links: links.map(({ link, sentence }) => (sentence ? { ...link, text: sentence() } : link)),
    blocks,
    unsafeUrls,
  };
}
