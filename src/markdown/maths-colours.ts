// Keeps the colours of a formula readable in both schemes. TeX is written for black on white.
import { BLACK, parseColor, type Rgba } from "../model/colour.js";
import { cssOf, SURFACE_PAINT, shadeOf } from "./diagram-palette.js";
import { readableInk } from "./readable-ink.js";

const INK = /(?<=style="(?:[^"]*;)?color:)[^;"]+/g;
const BOX = /<mrow mathbackground="([^"]+)" style="/g;
const BLACK_RULE = '<mspace mathbackground="black"';

const inkOn = (ink: Rgba, ground: Rgba) => readableInk(shadeOf(ink), 1, [ground]) ?? shadeOf(ink);

function inkForPage(written: string): string {
  const ink = parseColor(written);
  return ink
    ? cssOf({ light: inkOn(ink, SURFACE_PAINT.light.colour), dark: inkOn(ink, SURFACE_PAINT.dark.colour) })
    : written;
}

function boxWithInk(box: string, background: string): string {
  const ground = parseColor(background);
  return ground ? `${box}color:${inkOn(BLACK, ground).css};` : box;
}

export function withReadableColours(maths: string): string {
  const boxed = maths.replace(BOX, boxWithInk);
  // In a formula with a coloured box, the author's colours may be meant for that box.
  const inked = boxed === maths ? maths.replace(INK, inkForPage) : boxed;
  return inked.replaceAll(BLACK_RULE, '<mspace mathbackground="currentColor"');
}
