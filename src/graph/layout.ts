// Places a scene's marks inside a frame. The simulation runs to its end at once, so nothing moves or keeps a timer.
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { clamp, type Point, type Size } from "./geometry.js";
import type { Mark, Scene } from "./scene.js";
import { MARGIN, shelve } from "./shelf.js";

/** A mark's middle and size. */
export type Disc = Point & { radius: number };
export type Line = { source: Disc; target: Disc };
/** `shelf` is the top of the rows of unconnected documents, where there are any. */
export type Layout = Size & { places: Disc[]; shelf?: number };

/** Marks keep further apart sideways than upwards, because their labels are wide. */
export const STRETCH = 1.6;

/** The links that show while no mark is lit. */
export function restingLines({ links }: Scene, places: readonly Disc[]): Line[] {
  const resting = links.filter((link) => !link.quiet);
  return resting.map(({ from, to }) => ({ source: places[from] as Disc, target: places[to] as Disc }));
}

/** `start` is the mark that begins in the middle. */
export function layOutFrom(start: number, scene: Scene, frame: Size): Layout {
  const room = Math.sqrt((frame.width * frame.height) / Math.max(1, scene.marks.length));
  const heaviest = Math.max(1, ...scene.marks.map((mark) => mark.weight));
  // d3 gives a starting place to each node whose position is NaN.
  const places = scene.marks.map((mark, index) => ({
    x: Number.NaN,
    y: Number.NaN,
    index,
    radius: radiusOf(mark, room, heaviest),
  }));
  const linked = new Set(scene.links.flatMap(({ from, to }) => [from, to]));
  const floats = scene.marks.map(({ centre }, index) => scene.clustered || centre || linked.has(index));
  const floating = places.filter(({ index }) => floats[index]);
  const shelved = places.filter(({ index }) => !floats[index]);
  const shelf = shelved.length > 0 ? shelve(shelved, frame, floating.length > 0) : undefined;
  if (floating.length > 0) {
    simulate([...floating.slice(start), ...floating.slice(0, start)], restingLines(scene, places));
    spread(floating, { width: frame.width, height: shelf ?? frame.height }, scene.clustered);
  }
  return { width: frame.width, height: frame.height, places, shelf };
}

/** Links pull marks together, marks push each other apart, and all are drawn gently to the middle. */
function simulate(places: Disc[], links: Line[]): void {
  forceSimulation<Disc>(places)
    .stop()
    .alphaDecay(0.035)
    .force("link", forceLink(links).distance(40))
    .force("charge", forceManyBody().strength(-140))
    .force("x", forceX().strength(0.12))
    .force("y", forceY().strength(0.12))
    .tick(150);
}

/** `room` is the side of the square that each mark would have to itself. */
function radiusOf({ cluster, centre, weight }: Mark, room: number, heaviest: number): number {
  if (cluster) return 13 + clamp(room / 8 - 6, 1, 20) * Math.sqrt(weight / heaviest);
  if (centre) return 11;
  const smallest = clamp(room / 14, 3, 5.5);
  return smallest * (1 + Math.sqrt(weight / Math.max(heaviest, 20)));
}

/** Stretches the simulation's result over the frame, then eases crowded marks apart. */
function spread(places: Disc[], { width, height }: Size, clustered: boolean): void {
  // A few marks stay together, however large the frame.
  const reach = Math.sqrt(places.length - 1) * 170;
  const sideMargin = clamp(width / 9, 52, 130);
  const labelRoom = clustered ? 64 : 16;
  const across = Math.min(width - 2 * sideMargin, reach * STRETCH) / STRETCH;
  const down = Math.min(height - 2 * MARGIN - labelRoom, reach);
  const spacing = clustered || places.length < 70 ? 0.46 : 0.34;
  const gap = Math.sqrt((across * down) / places.length) * spacing;
  rescale(places, "x", 0, across);
  rescale(places, "y", 0, down);
  const collide = forceCollide<Disc>(({ radius }) => Math.max(radius + 1, gap));
  const easing = forceSimulation(places).stop().force("collide", collide);
  for (let step = 0; step < 40; step++) {
    easing.tick();
    for (const place of places) {
      place.x = clamp(place.x, 0, across);
      place.y = clamp(place.y, 0, down);
    }
  }
  rescale(places, "x", (width - across * STRETCH) / 2, across * STRETCH);
  const lift = clustered ? 10 : 0;
  rescale(places, "y", (height - down) / 2 - lift, down);
}

function rescale(places: Disc[], axis: "x" | "y", start: number, length: number): void {
  const values = places.map((place) => place[axis]);
  const least = Math.min(...values);
  const range = Math.max(...values) - least;
  for (const place of places) {
    const share = range > 0 ? (place[axis] - least) / range : 0.5;
    place[axis] = start + length * share;
  }
}
