// The parts of a comment, and how much of each fits in it.
import { table, wordsInHtml } from "./markdown-text.js";

/** Room for the line breaks around a part. */
const BYTES_BETWEEN_PARTS = 4;

/** A list of rows that can be cut short. */
export interface Part {
  readonly head: string;
  readonly rows: readonly string[];
  /** What a row is called where the comment says how many were left out. */
  readonly noun: string;
  readonly tail?: string;
}

export const hasRows = ({ rows }: Part): boolean => rows.length > 0;

export function folded(title: string, ...columns: string[]): Pick<Part, "head" | "tail"> {
  return { head: `<details><summary>${wordsInHtml(title)}</summary>\n\n${table(...columns)}`, tail: "\n</details>" };
}

/** The first rows of a part that fit in `room` bytes, and the room that is then left. */
function rowsThatFit({ head, rows, tail = "" }: Part, room: number): { rows: string[]; room: number } {
  const fitting: string[] = [];
  let used = Buffer.byteLength(head + tail) + BYTES_BETWEEN_PARTS;
  for (const next of rows) {
    const size = Buffer.byteLength(next) + 1;
    if (used + size > room) break;
    used += size;
    fitting.push(next);
  }
  return { rows: fitting, room: fitting.length > 0 ? room - used : room };
}

/** Gives the parts their room in order. The result has each one's text, and how many rows were left out, by noun. */
export function fitParts(
  parts: readonly Part[],
  bytes: number,
): { texts: Map<Part, string>; leftOut: Map<string, number> } {
  const texts = new Map<Part, string>();
  const leftOut = new Map<string, number>();
  let room = bytes;
  for (const part of parts) {
    // Once a task's verdict is left out, nothing of less weight takes its place.
    if (leftOut.has("task")) room = 0;
    const fit = rowsThatFit(part, room);
    room = fit.room;
    if (fit.rows.length > 0) texts.set(part, [part.head, ...fit.rows, part.tail].filter(Boolean).join("\n"));
    const dropped = part.rows.length - fit.rows.length;
    if (dropped > 0) leftOut.set(part.noun, (leftOut.get(part.noun) ?? 0) + dropped);
  }
  return { texts, leftOut };
}
