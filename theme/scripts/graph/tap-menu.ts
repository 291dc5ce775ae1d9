// What a finger gets in place of hovering and Shift-click: a tap on a mark offers its page and its neighbours.
import { button, element } from "../elements.js";

interface Offer {
  readonly title: string;
  readonly href: string;
  showNeighbours(): void;
}

export function howToChoose(noun: string): string {
  if (matchMedia("(pointer: coarse)").matches) return `Tap a ${noun}, then Open or Neighbours.`;
  return `Choose a ${noun} to open it, or Shift-click for its neighbours.`;
}

/** `offerAt` gives nothing where a tap should do what a click does. */
export function createTapMenu(svg: SVGSVGElement, offerAt: (target: EventTarget | null) => Offer | undefined) {
  const root = element("div", { class: "graph-menu", role: "group", "aria-label": "Chosen", hidden: "" });
  let isTap = false;
  const close = (): void => {
    root.hidden = true;
  };

  // Safari's clicks do not say that they come from a finger.
  svg.addEventListener("pointerdown", ({ pointerType }) => {
    isTap = pointerType !== "mouse";
  });
  svg.addEventListener("keydown", () => {
    isTap = false;
  });
  svg.addEventListener("click", (event) => {
    const offer = isTap && !event.defaultPrevented ? offerAt(event.target) : undefined;
    root.hidden = !offer;
    if (!offer) return;
    event.preventDefault();
    root.replaceChildren(
      element("strong", {}, offer.title),
      element("a", { class: "graph-button", href: offer.href }, "Open"),
      button("Neighbours", offer.showNeighbours),
    );
  });
  return { root, close };
}
