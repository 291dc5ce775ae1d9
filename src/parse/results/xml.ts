// The XML that test runners and coverage tools write.
import { parseXml, XmlElement } from "@rgrove/parse-xml";

// biome-ignore lint/suspicious/noControlCharactersInRegex: runners copy a test's coloured output into their XML
const CONTROL_CHARACTERS = /[\u0000-\u0008\u000b\u000c\u000e-\u001f]|&#(?:x0*1b|0*27);/gi;

/** The parser loads no DTD, and throws at any entity but XML's own five. */
export function readXml(text: string): XmlElement {
  const { root } = parseXml(text.replace(CONTROL_CHARACTERS, ""));
  if (!root) throw new Error("It has no element.");
  return root;
}

export const childElements = ({ children }: XmlElement): XmlElement[] =>
  children.filter((child) => child instanceof XmlElement);

/** The elements of this name at any depth, but not within one another. */
export function elementsNamed(element: XmlElement, name: string): XmlElement[] {
  return element.name === name ? [element] : childElements(element).flatMap((child) => elementsNamed(child, name));
}
