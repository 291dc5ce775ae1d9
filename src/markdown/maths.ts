// TeX to MathML, which browsers draw with no script or font of ours.

import { escapeHtml } from "../model/html.js";
import { lazy } from "../model/plain-data.js";

/** The largest size that a formula may ask for, in ems and in points. */
const LARGEST_SIZE: [number, number] = [20, 400];

const engine = lazy(async () => (await import("temml")).default);

export async function drawMaths(tex: string, displayMode: boolean): Promise<string> {
  const temml = await engine();
  try {
    return temml.renderToString(tex, { displayMode, trust: false, throwOnError: true, maxSize: LARGEST_SIZE });
  } catch {
    return `<code class="maths-broken" title="This formula could not be drawn.">${escapeHtml(tex)}</code>`;
  }
}
