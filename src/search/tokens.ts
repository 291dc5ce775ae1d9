// The terms of one run of text. The index, the query and the highlighter all read text through this.
import { lazy } from "../model/plain-data.js";
import { fold } from "./keys.js";

export interface Token {
  term: string;
  start: number;
  end: number;
  /**
   * `getUser_id` has the words `getuser` and `id`, the parts `get` and `user`, and the joints `get-user` and `user-id`.
   * In a script without spaces each character is a word, and each two neighbours are a gram.
   */
  kind: "word" | "part" | "joint" | "gram";
}

export const LONGEST_TERM = 40;
/** Longer mixed-case strings are encoded data, whose parts would only swell the index. */
const LONGEST_SPLIT = 64;
const PLAIN = /^[A-Za-z0-9][a-z0-9]{0,39}$/;
const CONNECTOR = /^[-_./‐‑]$/;
const NOT_ASCII = /[^ -~]/;
const INNER_CAPITAL = /.[A-Z]/;
/** Between the parts of a camel-case word: `get|User`, `utf8|Text`, `HTTP|Server`. */
const PART_BOUNDARY = /(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

/** A name such as `C++` or `F#`. After a longer word, or before one, the signs are punctuation. */
const SIGNED_NAME = "[A-Za-z](?:\\+\\+|#)(?![A-Za-z])";
// The bounds here and below keep a regular expression's stack small on megabytes without a space.
const ASCII_PIECES = new RegExp(`${SIGNED_NAME}|[A-Za-z0-9]{1,999}`, "g");

const UNSPACED = ["Han", "Hira", "Kana", "Hang", "Thai", "Laoo", "Khmr", "Mymr"].map((name) => `\\p{scx=${name}}`);
const IN_UNSPACED_SCRIPT = `[${UNSPACED.join("")}]`;
const UNSPACED_LETTER = `(?=[\\p{L}\\p{Nl}])(?![\\u02b0-\\u036f])${IN_UNSPACED_SCRIPT}`;
const UNSPACED_PIECE = `${UNSPACED_LETTER}[\\p{M}\\uff9e\\uff9f\\u1160-\\u11ff]{0,8}`;
const SPACED_PIECE = `(?:(?!${UNSPACED_LETTER})[\\p{L}\\p{N}]\\p{M}{0,8}){1,999}`;
// The scripts take long to look up, and most sites have no use for them.
const anyPieces = lazy(() => new RegExp(`(${UNSPACED_PIECE})|${SIGNED_NAME}|${SPACED_PIECE}`, "gu"));
/** The same for a run that has no such script. It is much quicker to compile and to run. */
const SPACED_PIECES = new RegExp(`${SIGNED_NAME}|(?:[\\p{L}\\p{N}]\\p{M}{0,8}){1,999}`, "gu");
const breakInUnspaced = lazy(() => new RegExp(`(${IN_UNSPACED_SCRIPT})\\s+(?=${IN_UNSPACED_SCRIPT})`, "gu"));
/** A wider and much quicker test than the scripts themselves. It passes over dashes, quotes and arrows. */
const MAY_HAVE_UNSPACED = /[\u0e00-\u19ff\u2e80-\uffdc]/;
const startsUnspaced = lazy(() => new RegExp(`^${UNSPACED_LETTER}`, "u"));

export const isUnspaced = (term: string): boolean => startsUnspaced().test(term);

/** Japanese and Chinese lines are broken anywhere, also within a word. */
export const joinUnspaced = (text: string): string =>
  MAY_HAVE_UNSPACED.test(text) ? text.replace(breakInUnspaced(), "$1") : text;

function piecesPattern(run: string): RegExp {
  if (!NOT_ASCII.test(run)) return ASCII_PIECES;
  return MAY_HAVE_UNSPACED.test(run) ? anyPieces() : SPACED_PIECES;
}

export function tokenize(run: string): Token[] {
  if (PLAIN.test(run)) return [{ term: run.toLowerCase(), start: 0, end: run.length, kind: "word" }];
  const tokens: Token[] = [];
  /** The word or part before. */
  let last: Token | undefined;
  let wasUnspaced = false;
  for (const match of run.matchAll(piecesPattern(run))) {
    const [piece, unspaced] = match;
    const word: Token = { term: termOf(piece), start: match.index, end: match.index + piece.length, kind: "word" };
    if (!word.term) continue;
    const parts = partsOf(piece, word);
    tokens.push(word, ...parts);
    const between = run.slice(last?.end, word.start);
    const follows = unspaced ? wasUnspaced && between === "" : !wasUnspaced && CONNECTOR.test(between);
    if (!follows) last = undefined;
    for (const next of parts.length > 0 ? parts : [word]) {
      if (last) tokens.push(joined(last, next, unspaced ? "gram" : "joint"));
      last = next;
    }
    wasUnspaced = unspaced !== undefined;
  }
  return tokens;
}

function joined(first: Token, second: Token, kind: "joint" | "gram"): Token {
  const term = kind === "joint" ? `${first.term}-${second.term}` : first.term + second.term;
  return { term, start: first.start, end: second.end, kind };
}

function termOf(piece: string): string {
  const folded = fold(piece);
  // Folding can bring in punctuation and spaces, as with ½.
  const term = NOT_ASCII.test(piece) ? folded.replace(/[^\p{L}\p{N}\p{M}]/gu, "") : folded;
  // The cut may fall within a surrogate pair.
  return term.length > LONGEST_TERM ? term.slice(0, LONGEST_TERM).replace(/\p{Cs}$/u, "") : term;
}

function partsOf(piece: string, word: Token): Token[] {
  const parts = piece.length > LONGEST_SPLIT || !INNER_CAPITAL.test(piece) ? [] : piece.split(PART_BOUNDARY);
  if (parts.length < 2) return [];
  let end = word.start;
  return parts.map((part) => {
    const start = end;
    end += part.length;
    return { term: termOf(part), start, end, kind: "part" };
  });
}
