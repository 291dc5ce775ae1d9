// TeX to MathML, which browsers draw with no script or font of ours.

import { escapeHtml } from "../model/html.js";
import { lazy } from "../model/plain-data.js";
import { withReadableColours } from "./maths-colours.js";

/** The largest size that a formula may ask for, in ems and in points. */
const LARGEST_SIZE: [number, number] = [20, 400];
/** So many symbols fit in a line on the narrowest phone. */
const SYMBOLS_IN_LINE = 12;
/** A space or a rule of an em or more, or larger type. */
const ADDED_WIDTH = /(?:width|mathsize)="[1-9]/;

/** Only such a formula gets a box that scrolls, since the box cuts off what reaches out of it, as `\mathllap` does. */
function mayBeWide(maths: string): boolean {
  return [...maths.replace(/<[^>]*>/g, "")].length > SYMBOLS_IN_LINE || ADDED_WIDTH.test(maths);
}

const engine = lazy(async () => (await import("temml")).default);

export async function drawMaths(tex: string, displayMode: boolean): Promise<string> {
  const temml = await engine();
  try {
    // As in TeX, a line may end after an operator or a relation.
    const drawn = temml.renderToString(tex, {
      displayMode,
      wrap: "tex",
      trust: false,
      throwOnError: true,
      maxSize: LARGEST_SIZE,
    });
    const maths = withReadableColours(drawn);
    if (displayMode) return `<span class="maths-block">${maths}</span>`;
    return mayBeWide(maths) ? `<span class="maths-long">${maths}</span>` : maths;
  } catch {
    return `<code class="maths-broken" title="This formula could not be drawn.">${escapeHtml(tex)}</code>`;
  }
}
