import { readDataScript } from "../../model/data-script.js";
import { Failure } from "../../model/failure.js";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { draftSite } from "../../reader/build.js";
import { createSearcher, type Hit } from "../../search/query.js";
import type { Invocation, Outcome } from "../command.js";
import { type Printable, paint, progress, say } from "../terminal.js";

function marked({ text, ranges }: Hit["snippet"]): Printable[] {
  const pieces = ranges.flatMap(([start, end], at) => [
    text.slice(ranges[at - 1]?.[1] ?? 0, start),
    paint(["bold", "yellow"], text.slice(start, end)),
  ]);
  return [...pieces, text.slice(ranges.at(-1)?.[1] ?? 0)];
}

export default async function run({
  directory,
  args,
  options: { limit = "10", cache },
}: Invocation<{ limit?: string; cache: boolean }>): Promise<Outcome> {
  if (!/^[1-9]\d*$/.test(limit)) throw new Failure("usage", `--limit takes a positive number, not "${limit}".`);
  const query = args.join(" ");
  const { site, searchFiles } = await draftSite(openProject(directory), { cache, progress });
  const files = new Map<string, () => unknown>(searchFiles().map(({ path, content }) => [path, content]));
  const { search } = createSearcher(async (path) => readDataScript(String(files.get(path)?.())));
  const result = await search(query, Number(limit));
  const sources = new Map(
    [...site.model.byPath.keys(), ...(site.code?.files.keys() ?? [])].map((path) => [
      site.router.entry(path).url,
      path,
    ]),
  );
  const hits = result.hits.map((hit) => ({ path: sources.get(hit.url.replace(/#.*/, "")), ...hit }));
  return {
    data: { query, total: result.total, hits },
    print() {
      for (const { title, heading, path, type, status, snippet } of hits) {
        say(paint("bold", title), heading && ` › ${heading}`);
        say(paint("dim", `  ${[path, type, status].filter(Boolean).join(" · ")}`));
        if (snippet.text) say("  ", ...marked(snippet));
        say();
      }
      const shown = hits.length < result.total ? `${hits.length} of ` : "";
      say(result.total > 0 ? `${shown}${count(result.total, "result")}.` : `Nothing matches "${query}".`);
    },
  };
}
