// Reads the SVG that Mermaid writes as a list of elements in painting order, and writes it back with changed attributes.
import { IDENTITY, type Matrix, multiply, numbersIn, transformOf } from "./transform.js";

export interface SvgElement {
  readonly name: string;
  /** Values stay escaped. */
  readonly attributes: Map<string, string>;
  readonly parent: SvgElement | undefined;
  readonly children: SvgElement[];
  /** From its own coordinates to those of the whole drawing. */
  readonly matrix: Matrix;
  /** Its own opacity times that of its groups. */
  readonly opacity: number;
  /** The characters within it, without those of a tooltip. */
  text: string;
}

// Mermaid escapes `>` in attributes, and writes no comments.
const TAG_AND_TEXT = /<(\/?)([\w:]+)([^>]*)>([^<]*)/g;
const OPENING_TAG = /<[\w:]+[^>]*>/g;
const ATTRIBUTE = / ([\w:-]+)="([^"]*)"/g;

export function numberOf({ attributes }: Pick<SvgElement, "attributes">, name: string): number {
  return Number.parseFloat(attributes.get(name) ?? "") || 0;
}

/** From `0.3` or `30%`. */
export function readOpacity(written = "1"): number {
  const value = Number.parseFloat(written) / (written.endsWith("%") ? 100 : 1);
  return Number.isNaN(value) ? 1 : Math.min(1, Math.max(0, value));
}

export function inherited(element: SvgElement | undefined, name: string): string | undefined {
  return element && (element.attributes.get(name) ?? inherited(element.parent, name));
}

export const descendants = (element: SvgElement): SvgElement[] =>
  element.children.flatMap((child) => [child, ...descendants(child)]);

/** A diagram within a diagram has coordinates of its own. */
function viewportOf(attributes: Map<string, string>): Matrix {
  const [left = 0, top = 0, width] = numbersIn(attributes.get("viewBox") ?? "");
  const scale = width ? numberOf({ attributes }, "width") / width : 1;
  const x = numberOf({ attributes }, "x") - left * scale;
  const y = numberOf({ attributes }, "y") - top * scale;
  return [scale, 0, 0, scale, x, y];
}

function openElement(name: string, written: string, parent: SvgElement | undefined): SvgElement {
  const attributes = new Map<string, string>();
  for (const [, key = "", value = ""] of written.matchAll(ATTRIBUTE)) attributes.set(key, value);
  const own = name === "svg" ? viewportOf(attributes) : transformOf(attributes.get("transform") ?? "");
  const matrix = parent ? multiply(parent.matrix, own) : IDENTITY;
  const opacity = (parent?.opacity ?? 1) * readOpacity(attributes.get("opacity"));
  return { name, attributes, parent, children: [], matrix, opacity, text: "" };
}

function addText(element: SvgElement | undefined, text: string): void {
  if (!element || element.name === "title" || element.name === "g") return;
  element.text += text;
  addText(element.parent, text);
}

export function readElements(svg: string): SvgElement[] {
  const elements: SvgElement[] = [];
  let open: SvgElement | undefined;
  for (const [, closing, name = "", written = "", text = ""] of svg.matchAll(TAG_AND_TEXT)) {
    if (closing) {
      open = open?.parent;
    } else {
      const element = openElement(name, written, open);
      elements.push(element);
      open?.children.push(element);
      if (!written.endsWith("/")) open = element;
    }
    if (text) addText(open, text);
  }
  return elements;
}

/** `elements` are those that were read from `svg`. */
export function writeElements(svg: string, elements: readonly SvgElement[]): string {
  const remaining = elements.values();
  return svg.replace(OPENING_TAG, (tag) => {
    const { name, attributes } = remaining.next().value as SvgElement;
    let written = `<${name}`;
    for (const [key, value] of attributes) written += ` ${key}="${value}"`;
    return written + (tag.endsWith("/>") ? "/>" : ">");
  });
}
