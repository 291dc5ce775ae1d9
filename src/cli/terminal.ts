// Everything that a command prints.
import { relative } from "node:path";
import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Controls, line separators, marks that reorder text, and the second # of `##[`, which a CI runner takes as a command. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]|(?<=#)#(?=\[)/gu;

function escapeCharacter(character: string): string {
  if (character === "\t") return " ";
  if (character === "\n") return "\\n";
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text from a repository as it may be printed: nothing in it can move the cursor, start a line or reorder one. */
export function printable(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

/** Text that is safe to print as it is. */
export class Styled {
  constructor(readonly text: string) {}
}

/** A piece of a line. False and undefined print nothing, so a piece may be written `condition && text`. */
export type Printable = string | Styled | false | undefined;

const colourful = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";

export function paint(style: Style, text: string): Styled {
  const safe = printable(text);
  return new Styled(colourful ? styleText(style, safe) : safe);
}

const ERASE_LINE = "\r\x1b[K";
let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write(ERASE_LINE);
  progressShown = false;
}

function lineOf(pieces: readonly Printable[]): string {
  const line = pieces.map((piece) => (piece instanceof Styled ? piece.text : printable(piece || ""))).join("");
  // A CI runner takes a line that starts with two colons as a command.
  return `${line.replace(/^(\s*):(?=:)/, "$1\\:")}\n`;
}

function write(stream: NodeJS.WriteStream, text: string): void {
  clearProgress();
  stream.write(text);
}

/** Prints one line to standard output. */
export const say = (...pieces: Printable[]): void => write(process.stdout, lineOf(pieces));

/** Prints one line to standard error. */
export const complain = (...pieces: Printable[]): void => write(process.stderr, lineOf(pieces));

/** Prints a text of several lines. `say` would escape its line breaks. */
export function sayText(text: string): void {
  const lines = text.split("\n").map((line) => lineOf([line]));
  write(process.stdout, lines.join(""));
}

/** Prints a heading over the first `most` lines, and nothing if there are none. */
export function saySection(heading: string, lines: readonly string[], most = Number.POSITIVE_INFINITY): void {
  if (lines.length === 0) return;
  say(paint("bold", heading));
  for (const line of lines.slice(0, most)) say(`  ${line}`);
  if (lines.length > most) say(`  and ${lines.length - most} more; --json lists all`);
}

const JSON_VERSION = 1;

export function sayJson(kind: string, data: object): void {
  write(process.stdout, `${JSON.stringify({ schema_version: JSON_VERSION, kind, ...data }, null, 2)}\n`);
}

/** A command that ends sooner than this shows no progress. */
const QUIET_MILLISECONDS = 400;
const REDRAW_MILLISECONDS = 80;
let nextProgressAt = performance.now() + QUIET_MILLISECONDS;

export function progress(step: string, done: number, total: number): void {
  if (!process.stderr.isTTY || performance.now() < nextProgressAt) return;
  nextProgressAt = performance.now() + REDRAW_MILLISECONDS;
  progressShown = true;
  process.stderr.write(`${ERASE_LINE}${step} ${done} of ${total}`);
}

/** A path as the user can type it from where they are. */
export function shownPath(absolute: string): string {
  const path = relative(process.cwd(), absolute);
  if (path.startsWith("..")) return absolute;
  return path || ".";
}

export const TONE_COLOURS = { good: "green", warn: "yellow", bad: "red" } as const;
