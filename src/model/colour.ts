// Making a colour darker or lighter until it can be read. Colours are read and compared by Mermaid's own functions.
import { mixColors, type Rgba } from "@mermaid-js/core/theme";

export { composite, contrastRatio, formatColor, luminance, parseColor, type Rgba } from "@mermaid-js/core/theme";

export const BLACK: Rgba = [0, 0, 0, 1];
export const WHITE: Rgba = [255, 255, 255, 1];
const MIXING_STEPS = 50;
/** A colour whose channels differ by less than this has no tint worth keeping. */
const GREY_SPREAD = 48;

export function isGrey([red, green, blue]: Rgba): boolean {
  return Math.max(red, green, blue) - Math.min(red, green, blue) < GREY_SPREAD;
}

/** Mixes in `end`, a step at a time. Undefined if not even `end` can be read. */
export function mixUntil(colour: Rgba, end: Rgba, isReadable: (mixed: Rgba) => boolean): Rgba | undefined {
  for (let step = 0; step <= MIXING_STEPS; step++) {
    const [red, green, blue, alpha] = mixColors(end, colour, step / MIXING_STEPS);
    const mixed: Rgba = [Math.round(red), Math.round(green), Math.round(blue), alpha];
    if (isReadable(mixed)) return mixed;
  }
  return undefined;
}
