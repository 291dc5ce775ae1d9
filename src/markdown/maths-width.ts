// Roughly how wide a formula is, in ems. Only the reader's browser knows its font.
import { sum } from "../model/plain-data.js";
import { numberOf, readElements, type SvgElement } from "./svg/elements.js";

/** A symbol's usual width, and what an operator adds for the space around it. */
const SYMBOL = 0.6;
const OPERATOR_SPACE = 0.5;
/** These put their parts above one another. */
const STACKS = /^(?:mfrac|mtable|munder|mover|munderover)$/;
const ENTITY = /&[#\w]+;/g;
const EMS_IN_UNIT: Readonly<Record<string, number>> = { em: 1, ex: 0.5, pt: 0.1, mm: 0.28, cm: 2.8, in: 7.2 };

const widest = (widths: readonly number[]): number => widths.reduce((most, width) => Math.max(most, width), 0);

function widthOf(part: SvgElement): number {
  const { name, attributes, children, text } = part;
  const unit = attributes.get("width")?.slice(-2) ?? "";
  const stated = numberOf(part, "width") * (EMS_IN_UNIT[unit] ?? 0);
  const symbols = children.length === 0 ? [...text.replace(ENTITY, "&")].length : 0;
  const own = stated + symbols * SYMBOL + (name === "mo" ? OPERATOR_SPACE : 0);
  const widths = children.map(widthOf);
  const inner = STACKS.test(name) ? widest(widths) : sum(widths);
  return (own + inner) * (numberOf(part, "mathsize") || 1);
}

export function estimateWidth(maths: string): number {
  // Temml writes its tags as regularly as Mermaid does.
  return sum(readElements(maths)[0]?.children.map(widthOf) ?? []);
}
