// Fits text to a width without a font at hand, so that the build and every browser agree.

/** A character's width as a share of the font size. From U+1100 on, most are as wide as they are tall. */
const shareOfSize = (character: string): number => {
  if (" .,:;'!|()-ijlftrI".includes(character)) return 0.36;
  if ("mwMW@%…—".includes(character)) return 0.96;
  if (character >= "a" && character <= "z") return 0.6;
  if (character >= "0" && character <= "9") return 0.64;
  return character < "\u1100" ? 0.72 : 1.1;
};

const ASCII_SHARES = Array.from({ length: 128 }, (_, code) => shareOfSize(String.fromCharCode(code)));
const share = (character: string) => ASCII_SHARES[character.charCodeAt(0)] ?? shareOfSize(character);

/** Errs on the wide side for the usual system fonts. */
export function textWidth(text: string, fontSize: number): number {
  let width = 0;
  for (const character of text) width += share(character);
  return width * fontSize;
}

function fittingLength(text: string, width: number, fontSize: number): number {
  let room = width / fontSize;
  let length = 0;
  for (const character of text) {
    room -= share(character);
    if (room < 0) break;
    length += character.length;
  }
  return length;
}

export function shortenToWidth(text: string, width: number, fontSize: number): string {
  if (fittingLength(text, width, fontSize) === text.length) return text;
  const kept = text.slice(0, fittingLength(text, width - fontSize, fontSize));
  return `${kept.trimEnd()}…`;
}

/** Breaks at spaces where it can, and shortens the last line. */
export function wrap(text: string, width: number, fontSize: number, lines: number): string[] {
  const length = fittingLength(text, width, fontSize);
  if (lines === 1 || length === text.length) return [shortenToWidth(text, width, fontSize)];
  const space = text.lastIndexOf(" ", length);
  const end = space > 0 ? space : length;
  return [text.slice(0, end), ...wrap(text.slice(end).trimStart(), width, fontSize, lines - 1)];
}
