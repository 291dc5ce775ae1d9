// The colour in which text can be read on what lies behind it.
import { BLACK, composite, contrastRatio, isGrey, mixUntil, type Rgba, WHITE } from "../model/colour.js";
import { type Shade, shadeOf } from "./diagram-palette.js";

/** A little above WCAG's 4.5, since browsers round. Black or white reaches it on any colour. */
const TEXT_CONTRAST = 4.58;

export const faded = ([red, green, blue, alpha]: Rgba, opacity: number): Rgba => [red, green, blue, alpha * opacity];

/** The ink itself if it can be read on all of `grounds`, else a darker or lighter one. Undefined if none can. */
export function readableInk(ink: Shade, opacity: number, grounds: readonly Rgba[]): Shade | undefined {
  function contrast(colour: Rgba): number {
    return Math.min(...grounds.map((ground) => contrastRatio(composite(faded(colour, opacity), ground), ground)));
  }
  const isReadable = (colour: Rgba): boolean => contrast(colour) >= TEXT_CONTRAST;
  // Authors hide a spacer's label by making it transparent.
  const isHidden = faded(ink.colour, opacity)[3] === 0;
  if (isHidden || isReadable(ink.colour)) return ink;
  const end = contrast(BLACK) > contrast(WHITE) ? BLACK : WHITE;
  const readable = mixUntil(isGrey(ink.colour) ? end : ink.colour, end, isReadable);
  return readable && shadeOf(readable);
}
