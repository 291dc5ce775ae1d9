// Pan and zoom for any SVG, by moving its viewBox. CSS must give the SVG both a width and a height.
import { type Box, clamp, type Point } from "../../../src/graph/geometry.js";
import { button, element } from "../elements.js";
import { listenForGestures, type Movements, ZOOM_STEP } from "./gestures.js";

type PanZoom = Movements & {
  /** Takes a new extent of the content, in the SVG's units, and fits it. */
  setContent(content: Box): void;
  /** Puts a point in the SVG's units in the middle. */
  moveTo(point: Point): void;
  /** Brings a point in the SVG's units into view. */
  reveal(point: Point): void;
};

const LEAST_ZOOM = 0.6;
const MOST_ZOOM = 16;
/** Content too large for MOST_ZOOM may still be enlarged to this many pixels per unit. */
const CLOSEST_SCALE = 4;

/** The content is at first the SVG's own viewBox. `onScale` is told the pixels per unit whenever that changes. */
export function panZoom(svg: SVGSVGElement, onScale?: (scale: number) => void): PanZoom {
  const { x, y, width, height } = svg.viewBox.baseVal?.width ? svg.viewBox.baseVal : svg.getBBox();
  let content = { x, y, width: width || 1, height: height || 1 };
  let centre = { x: 0, y: 0 };
  let zoom = 1;
  let reportedScale = 0;
  let frame = svg.getBoundingClientRect();

  const fitted = () => Math.min(frame.width / content.width, frame.height / content.height) || 1;
  const scale = () => zoom * fitted();

  function moveTo(point: Point): void {
    centre = {
      x: clamp(point.x, content.x, content.x + content.width),
      y: clamp(point.y, content.y, content.y + content.height),
    };
    if (frame.width === 0 || frame.height === 0) return;
    const across = frame.width / scale();
    const down = frame.height / scale();
    svg.setAttribute("viewBox", `${centre.x - across / 2} ${centre.y - down / 2} ${across} ${down}`);
    if (reportedScale === scale()) return;
    reportedScale = scale();
    onScale?.(reportedScale);
  }

  const controls: PanZoom = {
    moveTo,
    panBy: (across, down) => moveTo({ x: centre.x - across / scale(), y: centre.y - down / scale() }),
    zoomBy(factor, around) {
      frame = svg.getBoundingClientRect();
      const before = scale();
      zoom = clamp(zoom * factor, LEAST_ZOOM, Math.max(MOST_ZOOM, CLOSEST_SCALE / fitted()));
      // The centre moves so that the point under `around` stays where it is.
      const shift = 1 / before - 1 / scale();
      const across = around ? around.x - frame.x - frame.width / 2 : 0;
      const down = around ? around.y - frame.y - frame.height / 2 : 0;
      moveTo({ x: centre.x + across * shift, y: centre.y + down * shift });
    },
    fit() {
      frame = svg.getBoundingClientRect();
      zoom = 1;
      moveTo({ x: content.x + content.width / 2, y: content.y + content.height / 2 });
    },
    setContent(next) {
      content = next;
      reportedScale = 0;
      controls.fit();
    },
    reveal(point) {
      const outside = (offset: number, size: number) => Math.abs(offset) * scale() > size / 2 - 10;
      if (outside(point.x - centre.x, frame.width) || outside(point.y - centre.y, frame.height)) moveTo(point);
    },
  };

  svg.classList.add("graph-movable");
  svg.setAttribute("tabindex", "0");
  listenForGestures(svg, controls);
  new ResizeObserver(() => {
    frame = svg.getBoundingClientRect();
    moveTo(centre);
  }).observe(svg);
  controls.fit();
  return controls;
}

export function zoomButtons({ zoomBy, fit }: Movements): HTMLElement {
  return element(
    "div",
    { class: "graph-zoom", role: "group", "aria-label": "Zoom" },
    button("−", () => zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    button("+", () => zoomBy(ZOOM_STEP), { "aria-label": "Zoom in" }),
    button("Fit", fit),
  );
}
