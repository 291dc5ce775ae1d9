// For commands that a message tells the user to run.

/** `word` as a shell must be given it. */
export function shellWord(word: string): string {
  if (/^[\w@./-]+$/.test(word)) return word;
  const escaped = word.replaceAll("'", "'\\''");
  return `'${escaped}'`;
}
