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

const TAG = /<(\/?)\w[^>]*>/g;

/** Only a long formula gets a box that scrolls, since the box cuts off what reaches out of it, as `\mathllap` does. */
function inBox(maths: string, width: number, displayMode: boolean): string {
  if (!displayMode && width <= PHONE_LINE) return maths;
  const style = width > PAPER_LINE ? ` style="--ems:${Math.ceil(width)}"` : "";
  return `<span class="${displayMode ? "maths-block" : "maths-long"}"${style}>${maths}</span>`;
}

/** Each outermost row as a formula of its own. A line of text can then break between them, and go on after the last. */
function piecesOf(maths: string): string[] {
  const opening = maths.slice(0, maths.indexOf(">") + 1);
  const inner = maths.slice(opening.length, -"</math>".length);
  const cuts = [0];
  let depth = 0;
  for (const { 0: tag, 1: closes, index } of inner.matchAll(TAG)) {
    depth += closes ? -1 : 1;
    if (depth === 0 && tag === "</mrow>") cuts.push(index + tag.length);
  }
  const pieces = cuts.map((start, at) => inner.slice(start, cuts[at + 1])).filter(Boolean);
  return pieces.map((piece) => `${opening}${piece}</math>`);
}

function laidOut(maths: string, displayMode: boolean): string {
  const width = estimateWidth(maths);
  if (displayMode || width <= PHONE_LINE) return inBox(maths, width, displayMode);
  const pieces = piecesOf(maths).map((piece) => inBox(piece, estimateWidth(piece), false));
  return pieces.join("<wbr>");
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
    return laidOut(withReadableColours(drawn), displayMode);
  } catch {
    return `<code class="maths-broken" title="This formula could not be drawn.">${escapeHtml(tex)}</code>`;
  }
}
