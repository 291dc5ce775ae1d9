import { groupBy } from "../../model/collections.js";
import { phaseOf } from "../../model/log.js";
import { compareText } from "../../model/order.js";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { lint } from "../../reader/lint.js";
import { assessHealth } from "../../validate/health.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, progress, say } from "../terminal.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

const MOST_LISTED = 10;

/** How many there are of each value, the commonest first. */
function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): [string, number][] {
  return [...groupBy(items, (item) => keyOf(item) ?? "none")]
    .map(([value, all]): [string, number] => [value, all.length])
    .sort((left, right) => right[1] - left[1] || compareText(left[0], right[0]));
}

export default async function run({ directory, options }: Invocation<{ cache: boolean }>): Promise<Outcome> {
  const model = await lint(openProject(directory), { cache: options.cache, progress });
  const { documents, tasks, edges } = model;
  const health = assessHealth(model);
  const counts = Object.entries({
    corpus: tally(documents, ({ corpus }) => corpus),
    type: tally(documents, ({ type }) => type),
    status: tally(documents, ({ status }) => status),
    relations: tally(edges, ({ type }) => type),
    tasks: tally(tasks, phaseOf),
  });
  const lists = {
    broken: health.broken,
    outdated: health.outdated.map(({ from, to }) => ({ from: from.path, to: to.path })),
    orphans: health.orphans.map(({ path }) => path),
    ownerless: health.ownerless.map(({ path }) => path),
  };
  const byName = Object.fromEntries(counts.map(([name, pairs]) => [name, Object.fromEntries(pairs)]));
  return {
    data: { ...modelCounts(model), counts: byName, ...lists },
    print() {
      say(`${contentsPhrase(model)}: ${findingsPhrase(model)}.`);
      for (const [name, pairs] of counts.filter(([, pairs]) => pairs.length > 0))
        say(`  ${name.padEnd(11)}`, pairs.map(([value, amount]) => `${value} ${amount}`).join(", "));
      const sections = {
        "Broken references": lists.broken.map(({ file, line, message }) => `${file}:${line}: ${message}`),
        "Live links to superseded documents": lists.outdated.map(({ from, to }) => `${from} → ${to}`),
        Orphans: lists.orphans,
        "Without an owner": lists.ownerless,
      };
      for (const [title, lines] of Object.entries(sections)) {
        say();
        say(paint("bold", `${title}: ${lines.length}`));
        for (const line of lines.slice(0, MOST_LISTED)) say(`  ${line}`);
        if (lines.length > MOST_LISTED)
          say(paint("dim", `  and ${count(lines.length - MOST_LISTED, "more", "more")}; --json lists all`));
      }
    },
  };
}
