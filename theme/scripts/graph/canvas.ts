// The SVG that shows a scene, and what pointer and keyboard do to its marks.
import { layOut } from "../../../src/graph/clearest-layout.js";
import type { Mark, Scene } from "../../../src/graph/scene.js";
import { indexAt, svgElement } from "../elements.js";
import { panZoom } from "./pan-zoom.js";
import { createPicture, type Picture } from "./picture.js";
import { createTapMenu } from "./tap-menu.js";

type CanvasOptions = {
  types: string[];
  hrefOf(mark: Mark): string;
  onLight(mark: Mark | undefined): void;
  onCluster(mark: Mark): void;
  onFocus(mark: Mark): void;
};

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
const HELP =
  "Document graph. Arrow keys pan, plus and minus zoom, 0 fits. Tab enters it; there, arrow keys step " +
  "from one document to the next, Enter opens one and Space shows its neighbourhood.";

/** The least width and height that a scene is laid out for. */
const SMALLEST_FRAME = 240;
/** A smaller change of width, as from a scroll bar, does not lay the scene out again. */
const RESIZE_TOLERANCE = 40;

const markAt = (target: EventTarget | null) => indexAt(target, "data-mark");

export function createCanvas({ types, hrefOf, onLight, onCluster, onFocus }: CanvasOptions) {
  const svg = svgElement("svg", { class: "graph-canvas", role: "group", "aria-label": HELP });
  const layer = svg.appendChild(svgElement("g", {}));
  let picture: Picture | undefined;
  let lit: number | undefined;
  const controls = panZoom(svg, (scale) => picture?.setScale(scale));
  const markOf = (index: number | undefined) => (index === undefined ? undefined : picture?.scene.marks[index]);
  const choose = (mark: Mark) => (mark.cluster ? onCluster(mark) : onFocus(mark));

  const menu = createTapMenu(svg, (target) => {
    const index = markAt(target);
    const mark = markOf(index);
    light(index);
    return mark?.node && { title: mark.title, href: hrefOf(mark), showNeighbours: () => onFocus(mark) };
  });

  function light(index: number | undefined): void {
    if (index === lit) return;
    lit = index;
    picture?.light(index);
    onLight(markOf(index));
  }

  function show(scene: Scene): void {
    svg.style.setProperty("--clusters", String(scene.clustered ? scene.marks.length : 0));
    const { width, height } = svg.getBoundingClientRect();
    const frame = { width: Math.max(width, SMALLEST_FRAME), height: Math.max(height, SMALLEST_FRAME) };
    if (layer.contains(document.activeElement)) svg.focus({ preventScroll: true });
    light(undefined);
    menu.close();
    picture = createPicture(scene, layOut(scene, frame), types, hrefOf);
    layer.replaceChildren(picture.root);
    controls.setContent({ x: 0, y: 0, ...frame });
  }

  // Not pointerover: a mark that merely appears under a resting pointer should not dim the new picture.
  svg.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) light(markAt(event.target));
  });
  svg.addEventListener("pointerleave", () => light(undefined));

  svg.addEventListener("focusout", () => light(undefined));
  svg.addEventListener("focusin", ({ target }) => {
    const index = markAt(target);
    if (index === undefined) return;
    const place = picture?.layout.places[index];
    if (!place || !(target as Element).matches(":focus-visible")) return;
    for (const anchor of picture?.marks ?? []) anchor.setAttribute("tabindex", anchor === target ? "0" : "-1");
    controls.reveal(place);
    light(index);
  });
  layer.addEventListener("click", (event) => {
    const mark = markOf(markAt(event.target));
    if (!mark || event.ctrlKey || event.metaKey) return;
    // A plain click on a document follows its link.
    if (!mark.cluster && !event.shiftKey) return;
    event.preventDefault();
    choose(mark);
  });
  layer.addEventListener("keydown", (event) => {
    const index = markAt(event.target);
    const mark = markOf(index);
    if (index === undefined || !mark || !picture || event.altKey || event.metaKey) return;
    const step = STEPS[event.key];
    if (!step && event.key !== " ") return;
    event.preventDefault();
    if (step) picture.marks.at((index + step) % picture.marks.length)?.focus();
    else choose(mark);
  });
  new ResizeObserver(() => {
    if (!picture) return;
    const width = Math.max(svg.clientWidth, SMALLEST_FRAME);
    if (Math.abs(width - picture.layout.width) > RESIZE_TOLERANCE) show(picture.scene);
  }).observe(svg);

  return { svg, menu: menu.root, controls, show };
}
