// Turns offsets in a text into lines and columns.

import type { Position } from "./diagnostic.js";
import { lazy } from "./plain-data.js";

export function lineIndex(text: string): (offset: number) => Position {
  const lineStarts = lazy(() => {
    const starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    return starts;
  });
  return (offset) => {
    const starts = lineStarts();
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  };
}
