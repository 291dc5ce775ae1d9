// `docs search`: builds the site's search index in memory, and asks it as the browser would.
import { readDataScript } from "../../model/data-script.js";
import { Failure } from "../../model/failure.js";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { draftSite } from "../../reader/build.js";
import { createSearch, type Hit } from "../../search/query.js";
import type { Outcome } from "../command.js";
import { type Printable, paint, progress, say } from "../terminal.js";
import type { Call } from "./commands.js";

function highlighted({ text, ranges }: Hit["snippet"]): Printable[] {
  const pieces: Printable[] = [];
  let printedUpTo = 0;
  for (const [start, end] of ranges) {
    pieces.push(text.slice(printedUpTo, start), paint(["bold", "yellow"], text.slice(start, end)));
    printedUpTo = end;
  }
  return [...pieces, text.slice(printedUpTo)];
}

function printHit({ title, heading, path, type, status, snippet }: Hit): void {
  const facts = [path, type, status].filter(Boolean).join(" · ");
  say(paint("bold", title), heading && ` › ${heading}`);
  say(paint("dim", `  ${facts}`));
  if (snippet.text) say("  ", ...highlighted(snippet));
  say();
}

export async function runSearch({ directory, args: [words], options }: Call<"search">): Promise<Outcome> {
  const { limit, cache } = options;
  if (!/^[1-9]\d*$/.test(limit)) throw new Failure("usage", `--limit takes a positive number, not "${limit}".`);
  const query = words.join(" ");
  const { searchFiles } = await draftSite(openProject(directory), { cache, progress });
  const files = new Map<string, () => unknown>(searchFiles().map(({ path, content }) => [path, content]));
  const search = createSearch(async (path) => readDataScript(String(files.get(path)?.())));
  const { total, isEstimate, hits } = await search(query, Number(limit));
  return {
    data: { query, total, isEstimate, hits },
    print() {
      for (const hit of hits) printHit(hit);
      if (total === 0) say(`Nothing matches "${query}".`);
      else say(hits.length < total && `${hits.length} of `, isEstimate && "about ", `${count(total, "result")}.`);
    },
  };
}
