// One pass over the sanitised HTML tree: it names headings, leaves a hole at each link, and queues the code blocks.
import { unescape as decodeLeniently } from "node:querystring";
import type { Element, ElementContent, Root } from "hast";
import type { Position } from "../model/diagnostic.js";
import { escapeHtml } from "../model/html.js";
import { LIMITS } from "../model/limits.js";
import { unique } from "../model/plain-data.js";
import { hole, type Link } from "../model/prose.js";
import { MADE_ELSEWHERE, WRAPPER } from "./components/markers.js";
import { isDiagram } from "./diagram.js";
import { isMaths } from "./dollar-maths.js";
import { positionOf, textOf } from "./element-text.js";
import { anchorElement, type HeadingNames } from "./heading-names.js";
import { makeRoom } from "./make-room.js";
import type { Outline, TextSection } from "./outline.js";
import type { PlainRun } from "./plain-runs.js";
import { isPlayer, readPlayer } from "./players.js";
import { readThemedLink, readThemedPicture } from "./themed-pictures.js";
import { classifyUrl, firstInSet, isPictureData, type UrlKind } from "./urls.js";

type Raw = { type: "raw"; value: string };

/** Code, maths or a diagram. Its HTML goes into `node`. */
export interface CodeBlock extends Position {
  readonly language: string;
  readonly code: string;
  /** Its marked lines and words, as marked-code.ts writes them. */
  readonly marks: string;
  readonly node: Raw;
  /** The section that it stands in. */
  readonly section: TextSection;
}

export interface Enriched {
  readonly links: Link[];
  readonly blocks: CodeBlock[];
  readonly unsafeUrls: Position[];
  readonly hasMadeContent: boolean;
}

const ENDS_A_LINE = new Set(["p", "li", "tr", "dt", "dd", "div", "summary", "br", "figcaption"]);
const HEADING_DEPTHS = new Map([1, 2, 3, 4, 5, 6].map((depth) => [`h${depth}`, depth]));
/** One level of Markdown may become several of HTML. */
const DEEPEST_HTML = 3 * LIMITS.nesting;

const raw = (value: string): Raw => ({ type: "raw", value });
/** The serialiser writes a root within a tree as its children alone, though the types do not allow one there. */
const withoutTag = (children: ElementContent[]): ElementContent =>
  ({ type: "root", children }) as unknown as ElementContent;
const attribute = (name: string, value: unknown): string => (value ? ` ${name}="${escapeHtml(String(value))}"` : "");

const hasClass = ({ properties: { className } }: Element, name: string): boolean =>
  Array.isArray(className) && className.includes(name);

function languageOf(code: Element): string {
  const names = code.properties.className;
  return Array.isArray(names) ? String(names[0] ?? "") : "";
}

/** The `code` of `<pre><code>`, or inline maths itself. Undefined for any other element. */
function codeOf(element: Element): Element | undefined {
  if (element.tagName === "code") return isMaths(languageOf(element)) ? element : undefined;
  if (element.tagName !== "pre" || element.children.length !== 1) return undefined;
  const [only] = element.children;
  return only?.type === "element" && only.tagName === "code" ? only : undefined;
}

/** Undefined for an `<a>` that only names a place. */
function kindOfAnchor({ properties }: Element, url: string): UrlKind | undefined {
  if (properties.dataWiki) return "local";
  return properties.href === undefined ? undefined : classifyUrl(url);
}

/** What the walk needs, and what it has found so far. */
interface Walk {
  readonly outline: Outline;
  readonly names: HeadingNames;
  readonly headingShift: number;
  readonly closesPlayers: boolean;
  /** `sentence` can be called once the walk has ended. */
  readonly links: { link: Link; sentence?: () => string }[];
  /** Each picture's index in `links`. One that both colour schemes show is met twice, and is one link. */
  readonly pictures: Map<string, number>;
  readonly blocks: CodeBlock[];
  readonly unsafeUrls: Position[];
  hasMadeContent: boolean;
}

function queueBlock({ outline, blocks }: Walk, element: Element, code: Element): Raw {
  const language = languageOf(code);
  const marks = String(code.properties.dataMarks ?? "");
  const block = {
    language,
    code: textOf(element),
    marks,
    node: raw(""),
    section: outline.section,
    ...positionOf(element),
  };
  blocks.push(block);
  // A diagram's source holds what no reader sees, such as comments and URLs. Its labels are written once it is drawn.
  if (!isDiagram(language)) outline.write(element.tagName === "pre" ? `${block.code}\n` : block.code);
  return block.node;
}

function replacePicture({ links, pictures, unsafeUrls }: Walk, element: Element): Raw {
  const { src, srcSet, alt, width, height, title, align, media, hSpace, vSpace } = element.properties;
  const url = String(src ?? firstInSet(String(srcSet ?? "")));
  const text = String(alt ?? "");
  if (classifyUrl(url) === "unsafe" && !isPictureData(url)) {
    unsafeUrls.push(positionOf(element));
    return raw(escapeHtml(text));
  }
  const attributes = Object.entries({ width, height, title, align, media, hspace: hSpace, vspace: vSpace })
    .map(([name, value]) => attribute(name, value))
    .join("");
  const kind = element.tagName === "img" ? "image" : "source";
  const link: Link = { kind, url, text, attributes, ...positionOf(element) };
  const key = JSON.stringify(link);
  const index = pictures.get(key) ?? links.length;
  links[index] = { link };
  pictures.set(key, index);
  return raw(hole("picture", index));
}

function replaceAnchor(walk: Walk, element: Element, depth: number): ElementContent {
  const { outline, links, unsafeUrls } = walk;
  const { href, dataWiki, id, name, title, ariaLabel } = element.properties;
  const { url, className } = readThemedLink(element, String(dataWiki ?? href ?? ""));
  const kind = kindOfAnchor(element, url);
  const names = unique([id, name]).filter(Boolean);
  const [firstId, secondId] = names.map((value) => outline.anchor(idOf(value)));

  const index = links.length;
  let attributes = attribute("title", title) + attribute("aria-label", ariaLabel);
  if (kind === "local") {
    const link: Link = { kind: dataWiki ? "wiki" : "link", url, text: "", attributes, ...positionOf(element) };
    links.push({ link, sentence: outline.sentenceHere() });
    attributes = hole("attributes", index);
  } else if (kind === "remote") {
    attributes = attribute("href", url) + attributes;
  } else if (kind === "unsafe") {
    unsafeUrls.push(positionOf(element));
  }

  const unlabelled = dataWiki && element.children.length === 0;
  if (unlabelled) outline.write(url);
  visitChildren(walk, element, depth);
  const alias = secondId ? `<span${attribute("id", secondId)}></span>` : "";
  const opening = raw(`${alias}<a${attributes}${attribute("id", firstId)}>`);
  const content = unlabelled ? [raw(hole("label", index))] : element.children;
  const children = [opening, ...content, raw("</a>")];
  if (className) return { type: "element", tagName: "span", properties: { className: [className] }, children };
  return withoutTag(children as ElementContent[]);
}

function nameHeading(walk: Walk, element: Element, level: number): void {
  const name = walk.names.name(element);
  const { anchor } = walk.outline.heading(level, textOf(element), name);
  const writtenId = element.properties.id;
  element.tagName = `h${Math.min(6, level + walk.headingShift)}`;
  element.properties.id = anchor || undefined;
  if (writtenId && writtenId !== name) element.children.unshift(anchorElement(String(writtenId)));
}

function nameTerm({ names }: Walk, term: Element): void {
  const name = names.nameTerm(term);
  if (name) term.children.unshift(anchorElement(name));
}

/** A footnote's id is made with percent signs, but a link's fragment is looked up without them. */
function idOf(written: unknown): string {
  const id = String(written);
  return id.startsWith("user-content-fn") ? decodeLeniently(id) : id;
}

/** Gives what replaces the node. */
function visit(walk: Walk, node: ElementContent, depth: number): ElementContent | Raw {
  const { outline } = walk;
  if (node.type === "text") {
    outline.write(node.value.includes("\n") ? node.value.replaceAll("\n", " ") : node.value);
    return "html" in node ? raw((node as PlainRun).html) : node;
  }
  if (node.type !== "element") return raw("");
  const { tagName, properties } = node;
  if (hasClass(node, MADE_ELSEWHERE)) walk.hasMadeContent = true;
  if (tagName === "a") return replaceAnchor(walk, node, depth);
  if (tagName === "img" || tagName === "source") return replacePicture(walk, node);
  const media = isPlayer(node) ? readPlayer(node, walk.closesPlayers) : readThemedPicture(node);
  if (media) {
    for (const file of media.unshown) replacePicture(walk, file);
    return visit(walk, media.shown, depth);
  }
  const code = codeOf(node);
  if (code) return queueBlock(walk, node, code);

  const level = properties.id === "footnote-label" ? undefined : HEADING_DEPTHS.get(tagName);
  if (!level && properties.id) properties.id = outline.anchor(idOf(properties.id));
  if (level) nameHeading(walk, node, level);
  else if (hasClass(node, "tab-group")) walk.names.noteTabs(node, outline.section.anchor);
  else if (tagName === "dt") nameTerm(walk, node);
  else if (tagName === "table" || tagName === "pre") properties.tabIndex = 0;
  else if (tagName === "input") properties.ariaLabel = properties.checked ? "Done" : "Not done";
  visitChildren(walk, node, depth);
  if (level) outline.dropHeadingText();
  else if (ENDS_A_LINE.has(tagName)) outline.write("\n");
  // The sanitiser has dropped the wrapper, unless its HTML turned out to be text.
  return tagName === WRAPPER ? withoutTag(node.children) : makeRoom(node);
}

function visitChildren(walk: Walk, { children }: Root | Element, depth: number): void {
  if (depth > DEEPEST_HTML) throw new RangeError("nesting");
  for (let at = 0; at < children.length; at++)
    children[at] = visit(walk, children[at] as ElementContent, depth + 1) as ElementContent;
}

export function enrich(
  root: Root,
  outline: Outline,
  names: HeadingNames,
  headingShift: number,
  closesPlayers: boolean,
): Enriched {
  const walk: Walk = {
    outline,
    names,
    headingShift,
    closesPlayers,
    links: [],
    pictures: new Map(),
    blocks: [],
    unsafeUrls: [],
    hasMadeContent: false,
  };
  visitChildren(walk, root, 0);
  names.addOtherSpellings(outline);
  const links = walk.links.map(({ link, sentence }) => (sentence ? { ...link, text: sentence() } : link));
  return { links, blocks: walk.blocks, unsafeUrls: walk.unsafeUrls, hasMadeContent: walk.hasMadeContent };
}
