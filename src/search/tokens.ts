// The terms of one run of text. The index, the query and the highlighter all read text through this.
import { fold } from "./keys.js";

export interface Token {
  term: string;
  start: number;
  end: number;
  /**
   * `getUser_id` has the words `getuser` and `id`, the parts `get` and `user`, and the pairs `get-user` and `user-id`.
   * Scripts without spaces have a gram at each character: that one and the next, if there is one.
   */
  kind: "word" | "part" | "pair" | "gram";
}

const LONGEST_TERM = 40;
/** Longer mixed-case strings are encoded data, whose parts would only swell the index. */
const LONGEST_SPLIT = 64;
const PLAIN = /^[A-Za-z0-9][a-z0-9]{0,39}$/;
const ASCII = /^[ -~]*$/;
const ASCII_PIECES = /[A-Za-z0-9]+/g;
/** Between the parts of a camel-case word: `get|User`, `utf8|Text`, `HTTP|Server`. */
const PART_BOUNDARY = /(?<=[a-z0-9])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

const UNSPACED = ["Han", "Hira", "Kana", "Hang", "Thai", "Laoo", "Khmr", "Mymr"].map((name) => `\\p{scx=${name}}`);
const UNSPACED_LETTER = `(?=[\\p{L}\\p{Nl}])(?![\\u02b0-\\u036f])[${UNSPACED.join("")}]`;
// The bounds keep the regular expression's stack small on a megabyte without a space.
const PIECES = new RegExp(
  `(${UNSPACED_LETTER}[\\p{M}\\uff9e\\uff9f\\u1160-\\u11ff]{0,8})|(?:(?!${UNSPACED_LETTER})[\\p{L}\\p{N}]\\p{M}{0,8}){1,999}`,
  "gu",
);

/** The term of a run that is one ordinary word, as most are. */
export function plainTerm(run: string): string | undefined {
  return PLAIN.test(run) ? run.toLowerCase() : undefined;
}

export function tokenize(run: string): Token[] {
  const tokens: Token[] = [];
  let previous: Token | undefined;
  for (const match of run.matchAll(ASCII.test(run) ? ASCII_PIECES : PIECES)) {
    const [piece, unspaced] = match;
    const start = match.index;
    const token: Token = { term: termOf(piece), start, end: start + piece.length, kind: unspaced ? "gram" : "word" };
    if (!token.term) continue;
    tokens.push(token);
    if (unspaced) {
      if (previous?.kind === "gram" && previous.end === start) {
        previous.term += token.term;
        previous.end = token.end;
      }
      previous = token;
      continue;
    }
    const connected =
      previous?.kind !== "gram" && previous?.end === start - 1 && /[-_./‐‑]/.test(run.charAt(start - 1));
    if (!connected) previous = undefined;
    for (const part of partsOf(piece, token)) {
      if (part !== token) tokens.push(part);
      if (previous) {
        tokens.push({ term: `${previous.term}-${part.term}`, start: previous.start, end: part.end, kind: "pair" });
      }
      previous = part;
    }
  }
  return tokens;
}

function termOf(piece: string): string {
  const folded = fold(piece);
  // Folding can bring in punctuation and spaces, as with ½.
  const term = ASCII.test(piece) ? folded : folded.replace(/[^\p{L}\p{N}\p{M}]/gu, "");
  return term.slice(0, LONGEST_TERM);
}

function partsOf(piece: string, word: Token): Token[] {
  if (piece.length > LONGEST_SPLIT) return [word];
  const parts = piece.split(PART_BOUNDARY);
  if (parts.length === 1) return [word];
  let end = word.start;
  return parts.map((part) => {
    const start = end;
    end += part.length;
    return { term: termOf(part), start, end, kind: "part" };
  });
}
