// Draws an element as HTML, which the sanitiser then screens like any that an author wrote.
import type { Html, PhrasingContent, RootContent } from "mdast";
import { escapeHtml } from "../../model/html.js";
import { isAllowedTag } from "../allowed-html.js";
import { blockElement, lineElement } from "../widgets.js";
import { asLine, isPhrasing, withoutAddressLinks } from "./content.js";
import { blocksOf, type Element } from "./element.js";
import { WRAPPER } from "./markers.js";
import { isVoid } from "./tags.js";
import { textOfValue, type Value } from "./values.js";

const HOLDS_BLOCKS = /^(?:blockquote|center|details|div|dl|figure|hr|ol|section|table|tbody|tfoot|thead|tr|ul)$/;
const HOLDS_LINE = /^(?:caption|colgroup|dd|dt|figcaption|h[1-6]|li|p|pre|summary|td|th)$/;

export const isHtmlName = (name: string): boolean => /^[a-z]/.test(name) && isAllowedTag(name);
export const isBlockTag = (name: string): boolean => HOLDS_BLOCKS.test(name) || HOLDS_LINE.test(name);

function writeAttribute([name, value]: [string, Value]): string {
  const written = value === true ? "" : textOfValue(value);
  if (written === undefined || !/^[a-z][a-z-]*$/.test(name)) return "";
  return ` ${name === "classname" ? "class" : name}="${escapeHtml(written)}"`;
}

export function openingTag({ name, attributes, position }: Element): Html {
  return { type: "html", value: `<${name}${[...attributes].map(writeAttribute).join("")}>`, position };
}

export function htmlElement(element: Element): RootContent[] {
  const { name, children } = element;
  const closing: Html[] = isVoid(name) ? [] : [{ type: "html", value: `</${name}>` }];
  const enclose = <Child>(content: Child[]): (Child | Html)[] => [openingTag(element), ...content, ...closing];
  const keepsParagraph = HOLDS_BLOCKS.test(name) && !children.every(isPhrasing);
  const line: PhrasingContent[] | undefined = keepsParagraph ? undefined : asLine(children);
  if (!line) return [blockElement(WRAPPER, [], enclose(blocksOf(element)))];
  return isBlockTag(name)
    ? [lineElement(WRAPPER, [], enclose(line))]
    : enclose(name === "a" ? withoutAddressLinks(line) : line);
}

/** Draws the element as another, with only these attributes. */
export function asHtml(
  element: Element,
  name: string,
  attributes: Record<string, Value>,
  children = element.children,
): RootContent[] {
  return htmlElement({ ...element, name, attributes: new Map(Object.entries(attributes)), children });
}

export const htmlBlock = (value: string, position?: Html["position"]): RootContent =>
  lineElement(WRAPPER, [], [{ type: "html", value, position }]);
