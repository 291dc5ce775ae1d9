// Everything that a command prints.
import { relative } from "node:path";
import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Text from a repository as it may be printed: nothing in it can move the cursor, start a line or reorder one. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]|(?<=#)#(?=\[)/gu, (character) =>
    character === "\t"
      ? " "
      : character === "\n"
        ? "\\n"
        : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Text that is safe to print as it is. */
export class Styled {
  constructor(readonly text: string) {}
}

export type Printable = string | Styled | false | undefined;

const colourful = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";

export function paint(style: Style, text: string): Styled {
  return new Styled(colourful ? styleText(style, printable(text)) : printable(text));
}

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\x1b[K");
  progressShown = false;
}

function lineOf(pieces: readonly Printable[]): string {
  const line = pieces.map((piece) => (piece instanceof Styled ? piece.text : printable(piece || ""))).join("");
  // A CI runner takes a line that starts with two colons as a command.
  return `${line.replace(/^(\s*):(?=:)/, "$1\\:")}\n`;
}

function write(stream: NodeJS.WriteStream, lines: readonly (readonly Printable[])[]): void {
  clearProgress();
  stream.write(lines.map(lineOf).join(""));
}

/** Prints one line. */
export const say = (...pieces: Printable[]): void => write(process.stdout, [pieces]);
export const sayText = (text: string): void =>
  write(
    process.stdout,
    text.split("\n").map((line) => [line]),
  );
export const complain = (...pieces: Printable[]): void => write(process.stderr, [pieces]);

export function saySection(heading: string, lines: readonly string[], most = Number.POSITIVE_INFINITY): void {
  if (lines.length === 0) return;
  say(paint("bold", heading));
  for (const line of lines.slice(0, most)) say(`  ${line}`);
  if (lines.length > most) say(`  and ${lines.length - most} more; --json lists all`);
}

export const JSON_VERSION = 1;

export function sayJson(kind: string, data: object, indent = 2): void {
  clearProgress();
  process.stdout.write(`${JSON.stringify({ schema_version: JSON_VERSION, kind, ...data }, null, indent)}\n`);
}

const QUIET_MILLISECONDS = 400;
let nextProgressAt = performance.now() + QUIET_MILLISECONDS;

export function progress(step: string, done: number, total: number): void {
  if (!process.stderr.isTTY || performance.now() < nextProgressAt) return;
  nextProgressAt = performance.now() + 80;
  progressShown = true;
  process.stderr.write(`\r\x1b[K${step} ${done} of ${total}`);
}

/** A path as the user can type it from where they are. */
export function shownPath(absolute: string): string {
  const path = relative(process.cwd(), absolute);
  return path.startsWith("..") ? absolute : path || ".";
}
