// Reads drags, pinches, the wheel and keys on an SVG as requests to pan and zoom, in pixels.
import { clamp, type Point } from "../../../src/graph/geometry.js";

export type Movements = {
  panBy(x: number, y: number): void;
  /** `around` is in client coordinates, and is the middle if left out. */
  zoomBy(factor: number, around?: Point): void;
  fit(): void;
};

export const ZOOM_STEP = 1.5;
const KEY_STEP = 60;
const DRAG_THRESHOLD = 5;
/** For a wheel that counts in lines. */
const LINE_PIXELS = 30;
const PINCH_GAIN = 5;
const LONGEST_WHEEL_STEP = 200;
const WHEEL_PIXELS_TO_DOUBLE = 350;

const distance = (first: Point, second: Point) => Math.hypot(first.x - second.x, first.y - second.y);
const position = (event: MouseEvent) => ({ x: event.clientX, y: event.clientY });

export function listenForGestures(svg: SVGSVGElement, movements: Movements): void {
  listenForPointers(svg, movements);
  listenForWheel(svg, movements);
  listenForKeys(svg, movements);
}

function listenForPointers(svg: SVGSVGElement, { panBy, zoomBy }: Movements): void {
  const pointers = new Map<number, Point>();
  let dragged = false;

  svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, position(event));
    dragged = pointers.size > 1;
  });
  svg.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) pointers.delete(event.pointerId);
    const before = pointers.get(event.pointerId);
    const now = position(event);
    if (!before || (!dragged && distance(before, now) < DRAG_THRESHOLD)) return;
    // Capturing any sooner would take plain clicks away from the links inside.
    svg.setPointerCapture(event.pointerId);
    dragged = true;
    pointers.set(event.pointerId, now);
    panBy((now.x - before.x) / pointers.size, (now.y - before.y) / pointers.size);
    const other = [...pointers.values()].find((point) => point !== now);
    if (!other) return;
    const middle = { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 };
    zoomBy((distance(now, other) || 1) / (distance(before, other) || 1), middle);
  });
  for (const name of ["pointerup", "pointercancel"] as const) {
    svg.addEventListener(name, (event) => pointers.delete(event.pointerId));
  }
  const swallowClickAfterDrag = (event: MouseEvent) => {
    const isFromKeyboard = event.detail === 0;
    if (!dragged || isFromKeyboard) return;
    event.preventDefault();
    event.stopPropagation();
  };
  svg.addEventListener("click", swallowClickAfterDrag, { capture: true });
  svg.addEventListener("dragstart", (event) => event.preventDefault());
}

function listenForWheel(svg: SVGSVGElement, { zoomBy }: Movements): void {
  const zoomByWheel = (event: WheelEvent) => {
    event.preventDefault();
    let pixels = event.deltaY;
    if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) pixels *= LINE_PIXELS;
    // A pinch on a touchpad arrives as small wheel steps with the control key.
    if (event.ctrlKey) pixels *= PINCH_GAIN;
    const step = clamp(pixels, -LONGEST_WHEEL_STEP, LONGEST_WHEEL_STEP);
    zoomBy(2 ** (-step / WHEEL_PIXELS_TO_DOUBLE), position(event));
  };
  svg.addEventListener("wheel", zoomByWheel, { passive: false });
}

function listenForKeys(svg: SVGSVGElement, { panBy, zoomBy, fit }: Movements): void {
  const keys: Record<string, () => void> = {
    ArrowLeft: () => panBy(KEY_STEP, 0),
    ArrowRight: () => panBy(-KEY_STEP, 0),
    ArrowUp: () => panBy(0, KEY_STEP),
    ArrowDown: () => panBy(0, -KEY_STEP),
    "+": () => zoomBy(ZOOM_STEP),
    "=": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
    "0": fit,
  };
  svg.addEventListener("keydown", (event) => {
    const action = keys[event.key];
    if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
