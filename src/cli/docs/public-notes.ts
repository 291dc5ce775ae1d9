// What a public site leaves out against its author's likely wish.
import { count } from "../../model/wording.js";
import type { PublicNotes } from "../../reader/public/documents.js";
import { paint, say } from "../terminal.js";

const MOST_NAMED = 20;

function printPaths(heading: string, paths: readonly string[], fix: string): void {
  if (paths.length === 0) return;
  say(paint("yellow", heading));
  for (const path of paths.slice(0, MOST_NAMED)) say(`  ${path}`);
  if (paths.length > MOST_NAMED) say(`  and ${paths.length - MOST_NAMED} more, which --json lists`);
  say(fix);
}

export function printPublicNotes({ skipped = [], withheld = [], unmatched = [] }: Partial<PublicNotes>): void {
  printPaths(
    `Skipped ${count(skipped.length, "public page")} for broken frontmatter:`,
    skipped,
    "A page is published only once its frontmatter can be read.",
  );
  printPaths(
    `Withheld ${count(withheld.length, "file")} that public pages include or link to, or that their generator leaves out:`,
    withheld,
    "To publish one, add its path under docs.public. A page's own frontmatter outranks a pattern.",
  );
  for (const pattern of unmatched) say(paint("yellow", `"${pattern}" in docs.public matches no file.`));
}
