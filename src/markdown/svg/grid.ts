// Finds what may lie at a point of a drawing, without looking at all of it.
import type { Point } from "./transform.js";

export interface Box {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export interface Grid<Item> {
  add(item: Item, box: Box): void;
  /** In the order in which they were added. */
  near(point: Point): readonly Item[];
}

/** What lies outside the drawing counts to the cells at its edge. */
export function newGrid<Item>(viewBox: readonly number[], cellCount: number): Grid<Item> {
  const [left = 0, top = 0, width = 1, height = 1] = viewBox;
  const clamp = (value: number, most: number): number => Math.max(0, Math.min(most, Math.floor(value) || 0));
  const columns = clamp(Math.sqrt((cellCount * width) / height), cellCount) || 1;
  const rows = Math.ceil(cellCount / columns);
  const columnOf = (x: number): number => clamp(((x - left) / width) * columns, columns - 1);
  const rowOf = (y: number): number => clamp(((y - top) / height) * rows, rows - 1);
  const cells = Array.from({ length: rows * columns }, (): Item[] => []);
  return {
    add(item, box) {
      for (let row = rowOf(box.top); row <= rowOf(box.bottom); row++)
        for (let column = columnOf(box.left); column <= columnOf(box.right); column++)
          cells[row * columns + column]?.push(item);
    },
    near: ({ x, y }) => cells[rowOf(y) * columns + columnOf(x)] ?? [],
  };
}
