// How the common components are drawn. table.ts says which is which.
import { allNodes, wordsOf } from "../nodes.js";
import { classifyUrl } from "../urls.js";
import { blockElement, callout, inlineElement, lineElement, text, toneOf } from "../widgets.js";
import { asBlocks, asLine } from "./content.js";
import { attribute, blocksOf, type Drawer, type Element, isSet, linkTo, titleOf } from "./element.js";
import { asHtml, htmlElement } from "./html.js";
import { labelHtml } from "./markers.js";
import { embed, marker, picture, titledBlocks, unknownComponent } from "./other-elements.js";
import { fieldOf, textOfValue } from "./values.js";

const addressOf = (element: Element): string | undefined => attribute(element, "href", "to", "link", "url");

export const box =
  (className: string): Drawer =>
  (element) => [blockElement("div", [className], blocksOf(element))];

/** Without a kind of its own, it takes one from its attributes. */
export const aside =
  (kind?: string): Drawer =>
  (element) => {
    const named = kind ?? attribute(element, "type", "variant", "kind");
    return [callout(named && toneOf(named) ? named : "note", titleOf(element), blocksOf(element))];
  };

export const details: Drawer = (element) => {
  const title = titleOf(element);
  // It then holds its own `<summary>`.
  if (!title) return htmlElement({ ...element, name: "details" });
  const isOpen = isSet(element, "open") || isSet(element, "defaultopen");
  return [callout("details", title, blocksOf(element), isOpen ? "open" : "closed")];
};

export const card: Drawer = (element) => {
  const url = addressOf(element);
  const title = titleOf(element) ?? (url ? [text(url)] : undefined);
  const top = title ? [lineElement("p", ["content-card-title"], url ? [linkTo(url, title, element)] : title)] : [];
  const description = asBlocks([text(attribute(element, "description") ?? "")]);
  const content = [...top, ...description, ...blocksOf(element)];
  if (content.length === 0) return marker(element, element.name);
  return [blockElement("div", url ? ["content-card", "content-card-link"] : ["content-card"], content)];
};

export const step: Drawer = (element) => [blockElement("div", ["step"], titledBlocks(element))];

export const heading: Drawer = (element) => {
  const level = /[1-6]/.exec(attribute(element, "as", "level") ?? "")?.[0];
  return level ? asHtml(element, `h${level}`, { id: attribute(element, "id") }) : unknownComponent(element);
};

export const link: Drawer = (element) => {
  const url = addressOf(element);
  if (!url) return unknownComponent(element);
  const children = element.children.length > 0 ? element.children : [text(attribute(element, "text", "label") ?? url)];
  return asHtml(element, "a", { href: url }, children);
};

export const button: Drawer = (element) => {
  const line = asLine(link(element));
  return line ? [inlineElement("span", ["link-button"], line)] : link(element);
};

export const badge: Drawer = (element) => {
  const tone = toneOf(attribute(element, "type", "variant") ?? "") ?? "note";
  const label = attribute(element, "text");
  // Its generator leaves the label out of the heading's id.
  if (label && element.isInHeading) return [{ type: "html", value: labelHtml(`pill pill-${tone}`, label) }];
  const line = label ? [text(label)] : asLine(element.children);
  return line ? [inlineElement("span", ["pill", `pill-${tone}`], line)] : element.children;
};

export const code: Drawer = (element) => {
  const { children, position } = element;
  if (children.some(({ type }) => type === "code")) return blocksOf(element);
  const isUnknown = children.flatMap(allNodes).some(({ type }) => type === "html");
  const value = attribute(element, "code") ?? (isUnknown ? "" : asBlocks(children).map(wordsOf).join("\n\n"));
  const title = attribute(element, "title");
  if (!value.trim()) return marker(element, title ?? "This code");
  if (!element.isBlock && !element.attributes.has("code") && !value.includes("\n"))
    return [{ type: "inlineCode", value }];
  const lang =
    attribute(element, "lang", "language") ?? /language-(\S+)/.exec(attribute(element, "classname") ?? "")?.[1];
  const meta = title ? `title=${JSON.stringify(title)}` : attribute(element, "metastring");
  return [{ type: "code", lang: lang ?? "text", meta, value: value.replace(/^\n+/, "").trimEnd(), position }];
};

export const themedPicture: Drawer = (element) => {
  const sources = element.attributes.get("sources");
  const light = textOfValue(fieldOf(sources, "light"));
  const dark = textOfValue(fieldOf(sources, "dark"));
  if (!light || !dark || light === dark) return picture(element, light);
  return [...picture(element, `${light}#only-light`), ...picture(element, `${dark}#only-dark`)];
};

export const youTube: Drawer = (element) => {
  const id = attribute(element, "id", "videoid", "video-id", "youtubeid");
  const isAddress = id === undefined || classifyUrl(id) === "remote";
  return embed(element, isAddress ? id : `https://youtu.be/${id}`);
};
