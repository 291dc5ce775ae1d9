// Points, sizes and boxes, and the arithmetic that every drawing needs.

export type Point = { x: number; y: number };
export type Size = { width: number; height: number };
/** The point is its top left corner. */
export type Box = Point & Size;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** To a tenth of a pixel, which keeps markup short. */
export const round = (value: number): number => Math.round(value * 10) / 10;

/** As SVG paths and transforms write a point. */
export const coordinates = (x: number, y: number): string => `${round(x)} ${round(y)}`;

export function overlap(first: Box, second: Box): boolean {
  return (
    first.x < second.x + second.width &&
    second.x < first.x + first.width &&
    first.y < second.y + second.height &&
    second.y < first.y + first.height
  );
}
