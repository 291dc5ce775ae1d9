// Text that is not all UTF-8, such as Latin-1 source. It is read without losing a byte, and shown with those bytes named.

/** As in git, a file is binary if a zero byte comes this early. */
const BINARY_TEST_BYTES = 8000;
/** An odd byte is held as the lone surrogate this far above it, which no UTF-8 text can contain. */
const HELD_BYTES = 0xdc00;

/** In bytes read as Latin-1: one well-formed UTF-8 character beyond ASCII, or else one odd byte. */
const CHARACTER_OR_ODD_BYTE = new RegExp(
  [
    String.raw`[\xc2-\xdf][\x80-\xbf]`,
    String.raw`(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]`,
    String.raw`(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{2}`,
    String.raw`[\0\x80-\xff]`,
  ].join("|"),
  "g",
);

export const isBinary = (bytes: Uint8Array): boolean => bytes.subarray(0, BINARY_TEST_BYTES).includes(0);

export function decodeKeepingBytes(bytes: Uint8Array): string {
  const latin1 = Buffer.from(bytes).toString("latin1");
  return latin1.replace(CHARACTER_OR_ODD_BYTE, (found) => {
    const isOddByte = found.length === 1;
    return isOddByte ? String.fromCharCode(HELD_BYTES + found.charCodeAt(0)) : Buffer.from(found, "latin1").toString();
  });
}

export const hasOddBytes = (text: string): boolean => !text.isWellFormed();

/** Writes each odd byte as `[byte E9]`. Where the text itself says that, its `[` is named too, so the two differ. */
export function nameOddBytes(text: string): string {
  return text.replace(/[\udc00-\udcff]|\[(?=byte [\dA-F]{2}\])/gu, (found) => {
    const byte = found.charCodeAt(0) % 256;
    const hex = byte.toString(16).toUpperCase().padStart(2, "0");
    return `[byte ${hex}]`;
  });
}
