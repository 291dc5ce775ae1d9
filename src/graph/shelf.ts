// The rows at the foot of a picture, for documents that have no link in it.
import type { Size } from "./geometry.js";
import type { Disc } from "./layout.js";

/** The room that marks keep from the edge of the frame. */
export const MARGIN = 24;
const SHELF_HEADING = 36;
const SHELF_FOOT = 10;
/** The height of a row on the shelf. */
const SHELF_LINE = 20;
/** The width of a column on the shelf that has room for titles. */
const TITLED_COLUMN = 190;

/**
 * Sets unconnected documents in rows along the foot: with room for titles if they are few, else tightly.
 * `shared` says that the frame has other marks too. Gives the top of the shelf.
 */
export function shelve(places: Disc[], { width, height }: Size, shared: boolean): number {
  const tallest = shared ? height * 0.3 : height;
  const room = tallest - SHELF_HEADING - SHELF_FOOT;
  const across = width - 2 * MARGIN;
  const titledColumns = Math.max(1, Math.floor(across / TITLED_COLUMN));
  const mostRows = Math.max(1, Math.floor(room / SHELF_LINE));
  const columns = Math.max(titledColumns, Math.ceil(places.length / mostRows));
  const rows = Math.ceil(places.length / columns);
  const rowHeight = Math.min(SHELF_LINE + 8, room / rows);
  const top = shared ? height - rows * rowHeight - SHELF_HEADING - SHELF_FOOT : 0;
  places.forEach((place, index) => {
    place.x = MARGIN + ((index % columns) * across) / columns;
    place.y = top + SHELF_HEADING + (Math.floor(index / columns) + 0.5) * rowHeight;
    place.radius = Math.min(place.radius, SHELF_LINE / 2 - 3, across / columns / 2.6);
  });
  return top;
}
