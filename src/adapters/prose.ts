// Rewrites a source's Markdown for the generated file that it goes to, whose tool knows nothing of the plane.
import { expandCommands } from "../markdown/command-tokens.js";
import { folderOf, resolvePath } from "../model/paths.js";
import type { Guidance } from "../parse/guidance.js";
import { relativeLink } from "../validate/link-paths.js";

const CODE = /(^ *(`{3,}|~{3,})[^\n]*\n.*?(?:^ *\2|$(?![\s\S]))|`[^`\n]+`)/gms;
const RELATIVE_LINK = /(?<=\]\()(?![a-z][\w+.-]*:|[/#<])[^\s()#]+/gi;
const WIKI_LINK = /\[\[([^[\]|#\n]+)[^[\]\n]*\]\]/g;
const HEADING_MARKS = /^#{1,6}(?= )/gm;
/** Some tools read `@path` as an import of that file. */
const MENTION = /(?<=^|[\s(])@[\w./~-]*[\w/]/g;

export interface Placing {
  /** The file that the prose goes to. Without it, links stay as they are. */
  readonly to?: string;
  readonly pathOfId: (id: string) => string | undefined;
  /** Levels to add to each heading. */
  readonly demote?: number;
  /** Whether an `@path` is meant as an import. */
  readonly imports?: boolean;
}

export function placeProse({ path, body }: Guidance, { to, pathOfId, demote = 0, imports }: Placing): string {
  function relink(written: string): string {
    if (!to) return written;
    const target = resolvePath(folderOf(path), written);
    return target ? relativeLink(to, target) : written;
  }
  function nameFile(wikiLink: string, id: string): string {
    const file = pathOfId(id);
    return file ? `\`${file}\`` : wikiLink;
  }
  function rewrite(text: string): string {
    const rewritten = text
      .replace(RELATIVE_LINK, relink)
      .replace(WIKI_LINK, nameFile)
      .replace(HEADING_MARKS, (marks) => "#".repeat(Math.min(6, marks.length + demote)));
    return imports ? rewritten : rewritten.replace(MENTION, "`$&`");
  }

  const text = expandCommands(body);
  let placed = "";
  let from = 0;
  for (const code of text.matchAll(CODE)) {
    placed += rewrite(text.slice(from, code.index)) + code[0];
    from = code.index + code[0].length;
  }
  return placed + rewrite(text.slice(from));
}
