// The marks that stand for secrets in a diff. Different secrets get different numbers, so that a changed one shows.
// A number only counts the secrets in the order in which they are shown, and so gives no way to test a guess.

/** Gives a secret's mark: the same one each time. */
export type Marker = (secret: string) => string;

/** `texts` are those that the marks will stand in. A mark that one of them spells out is not used. */
export function newMarker(texts: readonly string[]): Marker {
  const spelledOut = new Set(texts.flatMap((text) => text.match(/\[redacted \d+\]/g) ?? []));
  const marks = new Map<string, string>();
  let number = 0;
  function nextMark(): string {
    number++;
    while (spelledOut.has(`[redacted ${number}]`)) number++;
    return `[redacted ${number}]`;
  }
  return (secret) => {
    const mark = marks.get(secret) ?? nextMark();
    marks.set(secret, mark);
    return mark;
  };
}
