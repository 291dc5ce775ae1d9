// Narrows a long list of names to those that look most like a given one, so that many slips need not each be compared
// with every name.
import { lazy } from "./plain-data.js";

/** A list of up to this many names is not narrowed. */
const MOST_NAMES = 300;
const PIECE_LENGTH = 3;

/** The names that `typed` may be a slip for, in the order of the whole list. */
export type Shortlist = (typed: string) => readonly string[];

/** Each run of three characters. The padding lets short names share their start or their end. */
function piecesOf(name: string): Set<string> {
  const padded = `  ${name.toLowerCase()}  `;
  const pieces = new Set<string>();
  for (let end = PIECE_LENGTH; end <= padded.length; end++) pieces.add(padded.slice(end - PIECE_LENGTH, end));
  return pieces;
}

/** For each piece, the positions of the names that have it. */
function indexPieces(names: readonly string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (const [position, name] of names.entries()) {
    for (const piece of piecesOf(name)) {
      const holders = index.get(piece);
      if (holders) holders.push(position);
      else index.set(piece, [position]);
    }
  }
  return index;
}

/** A slip leaves most pieces of a name whole, and the rarest of them lead to it soonest. */
export function shortlistOf(names: readonly string[]): Shortlist {
  if (names.length <= MOST_NAMES) return () => names;
  const index = lazy(() => indexPieces(names));
  return (typed) => {
    const holdersByPiece = [...piecesOf(typed)].map((piece) => index().get(piece) ?? []);
    const chosen = new Set<number>();
    for (const holders of holdersByPiece.sort((left, right) => left.length - right.length)) {
      for (const position of holders.slice(0, MOST_NAMES - chosen.size)) chosen.add(position);
    }
    return [...chosen].sort((left, right) => left - right).map((position) => names[position] as string);
  };
}
