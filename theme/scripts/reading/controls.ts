// The buttons that script adds to prose: copy for code, zoom for diagrams and pictures, and a link for each heading.
import { element } from "../elements.js";
import { loadScript } from "../site-data.js";

const SMALLEST_ZOOMED = 200;
const CONFIRMATION_MS = 1500;

/** The button stays put while its block scrolls sideways. */
function attach(block: Element, label: string, action: (button: HTMLElement) => void): void {
  const button = element("button", { type: "button", class: "block-button" }, label);
  const holder = element(block instanceof HTMLImageElement ? "span" : "div", { class: "with-button" });
  block.replaceWith(holder);
  holder.append(block, button);
  button.addEventListener("click", () => action(button));
}

/** Lines that are marked as removed are not part of the code. */
function textToCopy(code: Element): string {
  const kept = code.cloneNode(true) as Element;
  for (const line of kept.querySelectorAll(".line-removed")) line.remove();
  return kept.textContent?.replace(/\n$/, "") ?? "";
}

function addLinesSwitch(code: Element): void {
  const button = element("button", { type: "button", class: "block-button lines-button" }, "All lines");
  button.ariaPressed = "false";
  button.addEventListener("click", () => {
    button.ariaPressed = String(code.classList.toggle("all-lines"));
  });
  code.after(button);
}

async function copy(code: Element, button: HTMLElement): Promise<void> {
  button.ariaLive = "polite";
  try {
    await navigator.clipboard.writeText(textToCopy(code));
    button.textContent = "Copied";
  } catch {
    // A site on plain http has no clipboard.
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), CONFIRMATION_MS);
}

async function zoom(source: SVGSVGElement | HTMLImageElement): Promise<void> {
  if (!casefile.openZoom) await loadScript("assets/zoom.js");
  casefile.openZoom?.(source);
}

function addZoom(picture: HTMLImageElement): void {
  const { width } = picture;
  if (width < SMALLEST_ZOOMED || picture.closest("a, picture") || picture.align) return;
  attach(picture, "Zoom", () => zoom(picture));
  // A percentage is of the text's width, so the wrapper takes it over.
  const writtenWidth = picture.getAttribute("width");
  if (writtenWidth?.includes("%")) {
    picture.parentElement?.style.setProperty("width", `${Number.parseFloat(writtenWidth)}%`);
    picture.style.width = "100%";
  }
  // An SVG with no size of its own shrinks to nothing once it is wrapped.
  if (picture.width === 0) picture.width = width;
  picture.addEventListener("click", () => zoom(picture));
}

export function addProseControls(): void {
  for (const code of document.querySelectorAll("main pre")) attach(code, "Copy", (button) => copy(code, button));
  for (const code of document.querySelectorAll("main pre:has(.line-hidden)")) addLinesSwitch(code);
  for (const svg of document.querySelectorAll<SVGSVGElement>(".diagram > svg"))
    attach(svg.parentElement ?? svg, "Zoom", () => zoom(svg));
  for (const picture of document.querySelectorAll<HTMLImageElement>("main img")) {
    if (picture.complete) addZoom(picture);
    else picture.addEventListener("load", () => addZoom(picture), { once: true });
  }
  for (const heading of document.querySelectorAll(".prose :is(h2, h3, h4)[id]:not(.sr-only)")) {
    const href = `#${encodeURIComponent(heading.id)}`;
    heading.append(element("a", { class: "heading-link", href, "aria-label": "Link to this section" }));
  }
}
