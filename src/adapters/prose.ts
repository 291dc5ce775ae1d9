// Prose as it must read in another place, to a tool that knows nothing of the plane.
import { expandCommands } from "../markdown/command-tokens.js";
import { folderOf, resolvePath } from "../model/paths.js";
import type { Guidance } from "../parse/guidance.js";
import { relativeLink } from "../validate/link-paths.js";

const CODE = /(^ *(`{3,}|~{3,})[^\n]*\n.*?(?:^ *\2|$(?![\s\S]))|`[^`\n]+`)/gms;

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
  function outsideCode(text: string): string {
    const relinked = text
      .replace(/(?<=\]\()(?![a-z][\w+.-]*:|[/#<])[^\s()#]+/gi, (written) => {
        const target = to && resolvePath(folderOf(path), written);
        return to && target ? relativeLink(to, target) : written;
      })
      .replace(/\[\[([^[\]|#\n]+)[^[\]\n]*\]\]/g, (whole, id) => (pathOfId(id) ? `\`${pathOfId(id)}\`` : whole))
      .replace(/^#{1,6}(?= )/gm, (marks) => "#".repeat(Math.min(6, marks.length + demote)));
    return imports ? relinked : relinked.replace(/(?<=^|[\s(])@[\w./~-]*[\w/]/g, "`$&`");
  }
  // `split` gives prose, code and the fence's marks in turn.
  return expandCommands(body)
    .split(CODE)
    .map((part, at) => (at % 3 === 0 ? outsideCode(part) : at % 3 === 1 ? part : ""))
    .join("");
}
