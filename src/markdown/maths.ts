// TeX to MathML, which browsers draw with no script or font of ours.

import { escapeHtml } from "../model/html.js";
import { lazy } from "../model/plain-data.js";
import { withReadableColours } from "./maths-colours.js";
import { estimateWidth } from "./maths-width.js";

/** The largest size that a formula may ask for, in ems and in points. */
const LARGEST_SIZE: [number, number] = [20, 400];
/** In ems: what fits in a line on the narrowest phone, and on a sheet of paper. */
const PHONE_LINE = 10;
const PAPER_LINE = 30;

/** Only a long formula gets a box that scrolls, since the box cuts off what reaches out of it, as `\mathllap` does. */
function inBox(maths: string, displayMode: boolean): string {
  const { whole, widestPiece } = estimateWidth(maths);
  if (!displayMode && whole <= PHONE_LINE) return maths;
  const style = widestPiece > PAPER_LINE ? ` style="--ems:${Math.ceil(widestPiece)}"` : "";
  return `<span class="${displayMode ? "maths-block" : "maths-long"}"${style}>${maths}</span>`;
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
    return inBox(withReadableColours(drawn), displayMode);
  } catch {
    return `<code class="maths-broken" title="This formula could not be drawn.">${escapeHtml(tex)}</code>`;
  }
}
