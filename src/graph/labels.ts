// Chooses which marks get a label at a given zoom, and where, so that no two labels touch.

import { type Box, overlap, type Size } from "./geometry.js";
import { type Disc, type Layout, restingLines } from "./layout.js";
import type { Scene } from "./scene.js";
import { textWidth, wrap } from "./text.js";

export const LABEL_SIZE = 12;
export const LINE_HEIGHT = 15;

export type Label = Box & { mark: number; lines: string[]; anchor: "start" | "middle" | "end" };
type Form = { widest: number; mostLines: number };

/** The first few marks matter enough for their labels to cover lesser marks. */
const LEADING = 4;
/** Square pixels for each label, beyond which a picture turns into a wall of text. Zooming in makes more room. */
const AREA_EACH = 18_000;
const ALWAYS_ALLOWED = 30;
/** The shapes that a label may take, best first. */
const FORMS = [
  { widest: 170, mostLines: 2 },
  { widest: 120, mostLines: 2 },
  { widest: 90, mostLines: 3 },
];
/** The end of a cluster's name is often what tells it from the next, so it gets more lines. */
const CLUSTER_FORMS = [
  { widest: 170, mostLines: 3 },
  { widest: 120, mostLines: 4 },
  { widest: 90, mostLines: 5 },
  { widest: 90, mostLines: 2 },
];
const SHELF_FORMS = [330, 220, 170, 135, 100, 75].map((widest) => ({ widest, mostLines: 1 }));
/** The least room between a label and the edge of the picture. */
const EDGE = 2;
const ARROWHEAD = 7;

/** Zooming moves marks apart, but they grow only a little and their labels not at all. */
export function zoomed({ places, width, height, shelf }: Layout, scale: number): Layout {
  const growth = Math.min(scale, scale ** 0.25, 1.4);
  return {
    width: width * scale,
    height: height * scale,
    shelf: shelf === undefined ? undefined : shelf * scale,
    places: places.map(({ x, y, radius }) => ({ x: x * scale, y: y * scale, radius: radius * growth })),
  };
}

/** Labels as many of the `wanted` marks as fit, earlier ones first. A `pinned` label stays where it is. */
export function placeLabels(scene: Scene, layout: Layout, wanted: readonly number[], pinned?: Label): Label[] {
  if (!scene.clustered) return placeInForms(FORMS, scene, layout, wanted, pinned);
  // Every cluster needs its name. Where wide labels leave some without, all try narrower ones.
  let best: Label[] = [];
  for (const first of CLUSTER_FORMS.keys()) {
    const labels = placeInForms(CLUSTER_FORMS.slice(first), scene, layout, wanted, pinned);
    if (labels.length > best.length) best = labels;
    if (best.length >= wanted.length) break;
  }
  return best;
}

function placeInForms(forms: Form[], scene: Scene, layout: Layout, wanted: readonly number[], pinned?: Label): Label[] {
  const labels = pinned ? [pinned] : [];
  const shelf = layout.shelf ?? Number.POSITIVE_INFINITY;
  const shelfHeading = { x: 0, y: shelf, width: layout.width, height: 28 };
  const marks = wanted.map((mark) => boxAround(layout.places[mark] as Disc));
  const arrowheads = scene.clustered ? arrowheadsOf(scene, layout) : [];
  const allowed = Math.max(ALWAYS_ALLOWED, (layout.width * layout.height) / AREA_EACH);
  const isFree = (box: Box): boolean =>
    isInside(box, layout) && !overlap(box, shelfHeading) && !labels.some((label) => overlap(box, padded(label)));

  wanted.forEach((mark, rank) => {
    if (mark === pinned?.mark) return;
    const place = layout.places[mark] as Disc;
    if (labels.length >= allowed && place.y < shelf) return;
    const open = candidates(forms, scene, mark, place, place.y > shelf).filter(isFree);
    const clearOf = (boxes: Box[]) => open.find((box) => !boxes.some((other) => overlap(box, other)));
    const mayCover = rank < LEADING && !scene.clustered && place.y < shelf;
    let label = clearOf([...marks, ...arrowheads]) ?? clearOf(marks);
    if (!label && mayCover) label = clearOf(marks.slice(0, LEADING));
    if (label) labels.push(label);
  });
  return labels;
}

function boxAround({ x, y, radius }: Disc): Box {
  return { x: x - radius, y: y - radius, width: 2 * radius, height: 2 * radius };
}

function arrowheadsOf(scene: Scene, { places }: Layout): Box[] {
  return restingLines(scene, places).map(({ source, target }) => {
    const share = (target.radius + ARROWHEAD) / Math.hypot(source.x - target.x, source.y - target.y);
    const x = target.x + (source.x - target.x) * share;
    const y = target.y + (source.y - target.y) * share;
    return boxAround({ x, y, radius: ARROWHEAD });
  });
}

function isInside({ x, y, width, height }: Box, frame: Size): boolean {
  return x >= EDGE && y >= EDGE && x + width <= frame.width - EDGE && y + height <= frame.height - EDGE;
}

function padded({ x, y, width, height }: Box): Box {
  return { x: x - 6, y: y - 2, width: width + 12, height: height + 4 };
}

function candidates(forms: Form[], scene: Scene, mark: number, { x, y, radius }: Disc, shelved: boolean): Label[] {
  const title = scene.marks[mark]?.title ?? "";
  const gap = radius + 5;
  return (shelved ? SHELF_FORMS : forms).flatMap(({ widest, mostLines }) => {
    const lines = wrap(title, widest, LABEL_SIZE, mostLines);
    const width = Math.max(...lines.map((line) => textWidth(line, LABEL_SIZE)));
    const height = lines.length * LINE_HEIGHT;
    const label = { mark, lines, width, height };
    const right: Label = { ...label, x: x + gap, y: y - height / 2, anchor: "start" };
    const left: Label = { ...label, x: x - gap - width, y: y - height / 2, anchor: "end" };
    const below: Label = { ...label, x: x - width / 2, y: y + gap, anchor: "middle" };
    const above: Label = { ...below, y: y - gap - height };
    return shelved ? [right] : [below, above, right, left];
  });
}
