// Measures each label of the diagrams on a page: its size, and its contrast with the pixels that lie behind it.

/** In the page. Where each letter stands in the window, and in which colour. */
function findLetters(selector) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function channels(colour) {
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    return [...pen.getImageData(0, 0, 1, 1).data];
  }
  const opacityOf = (element) =>
    element ? Number(getComputedStyle(element).opacity) * opacityOf(element.parentElement) : 1;
  const parts = [...document.querySelectorAll(`${selector} :is(text, text :not(title))`)];
  const withWords = parts.filter((part) => [...part.childNodes].some((node) => node.nodeValue?.trim()));
  return withWords.map((part) => {
    const style = getComputedStyle(part);
    const text = part.closest("text");
    const measured = part.getExtentOfChar ? part : text;
    const matrix = text.getScreenCTM();
    const size = Number.parseFloat(style.fontSize) * Math.hypot(matrix.a, matrix.b);
    const count = measured.getNumberOfChars();
    const letters = [0.1, 0.5, 0.9].map((share) => {
      const { x, y, width, height } = measured.getExtentOfChar(Math.floor(share * count));
      const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(matrix);
      return { x: middle.x, y: middle.y };
    });
    const [red, green, blue, alpha] = channels(style.fill);
    const opacity = (alpha / 255) * Number(style.fillOpacity) * opacityOf(part);
    const name = `${text.closest("[data-sample]")?.dataset.sample}: ${part.textContent}`;
    return { name, size, letters, ink: [red, green, blue], opacity };
  });
}

/** In the page. The median colour around each letter, so that a line that crosses it does not count. */
async function findGrounds({ labels, picture }) {
  const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d", { willReadFrequently: true });
  pen.drawImage(bitmap, 0, 0);
  function groundAt({ x, y }, side) {
    const { data } = pen.getImageData(x - side / 2, y - side / 2, side, side);
    const pixels = Array.from({ length: side * side }, (_, at) => [...data.subarray(at * 4, at * 4 + 3)]);
    const brightness = ([red, green, blue]) => 2 * red + 7 * green + blue;
    return pixels.sort((left, right) => brightness(left) - brightness(right))[Math.floor(pixels.length / 2)];
  }
  return labels.map(({ letters, size }) => letters.map((letter) => groundAt(letter, Math.round(size))));
}

function luminance(colour) {
  const linear = (share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = colour.map((value) => linear(value / 255));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast({ ink, opacity }, ground) {
  const seen = ink.map((value, channel) => value * opacity + ground[channel] * (1 - opacity));
  const both = [luminance(seen) + 0.05, luminance(ground) + 0.05];
  return Math.max(...both) / Math.min(...both);
}

export const findLabels = (page, selector = ".diagram") => page.evaluate(findLetters, selector);

/** The labels whose contrast is below WCAG's 4.5. All of them must be in view, or reached by scrolling the page. */
export async function faintLabels(page, selector = ".diagram", { fullPage = true } = {}) {
  await page.evaluate(() => scrollTo({ top: 0, left: 0, behavior: "instant" }));
  const labels = await findLabels(page, selector);
  if (labels.length === 0) throw new Error("The page has no labels.");
  const unfilled = await page.addStyleTag({ content: "text, text * { fill: transparent !important }" });
  const picture = (await page.screenshot({ fullPage })).toString("base64");
  await unfilled.evaluate((style) => style.remove());
  const grounds = await page.evaluate(findGrounds, { labels, picture });
  return labels.flatMap((label, index) => {
    const least = Math.min(...grounds[index].map((ground) => contrast(label, ground)));
    return least < 4.5 ? `${label.name} (${least.toFixed(2)})` : [];
  });
}
