// `docs stats`.

import { phaseOf } from "../../model/log.js";
import { compareText } from "../../model/order.js";
import { groupBy } from "../../model/plain-data.js";
import { count } from "../../model/wording.js";
import { openProject } from "../../project/project.js";
import { lint } from "../../reader/lint.js";
import { assessHealth } from "../../validate/health.js";
import type { Outcome } from "../command.js";
import { paint, progress, say } from "../terminal.js";
import type { Call } from "./commands.js";
import { contentsPhrase, findingsPhrase, modelCounts } from "./summary.js";

const MOST_LISTED = 10;

type Tally = readonly { readonly value: string; readonly amount: number }[];

/** How many there are of each value, the commonest first. */
function tally<Item>(items: readonly Item[], keyOf: (item: Item) => string | undefined): Tally {
  const groups = groupBy(items, (item) => keyOf(item) ?? "none");
  const amounts = [...groups].map(([value, members]) => ({ value, amount: members.length }));
  return amounts.sort((left, right) => right.amount - left.amount || compareText(left.value, right.value));
}

const tallyAsJson = (amounts: Tally) => Object.fromEntries(amounts.map(({ value, amount }) => [value, amount]));

function printTally(name: string, amounts: Tally): void {
  const phrases = amounts.map(({ value, amount }) => `${value} ${amount}`);
  if (phrases.length > 0) say(`  ${name.padEnd(11)}`, phrases.join(", "));
}

function printList(title: string, lines: readonly string[]): void {
  say();
  say(paint("bold", `${title}: ${lines.length}`));
  for (const line of lines.slice(0, MOST_LISTED)) say(`  ${line}`);
  const hidden = lines.length - MOST_LISTED;
  if (hidden > 0) say(paint("dim", `  and ${count(hidden, "more", "more")}; --json lists all`));
}

export async function runStats({ directory, options }: Call<"stats">): Promise<Outcome> {
  const model = await lint(openProject(directory), { cache: options.cache, progress });
  const { documents, tasks, edges } = model;
  const tallies = Object.entries({
    corpus: tally(documents, ({ corpus }) => corpus),
    type: tally(documents, ({ type }) => type),
    status: tally(documents, ({ status }) => status),
    relations: tally(edges, ({ type }) => type),
    tasks: tally(tasks, phaseOf),
  });
  const counts = Object.fromEntries(tallies.map(([name, amounts]) => [name, tallyAsJson(amounts)]));
  const health = assessHealth(model);
  const { broken } = health;
  const outdated = health.outdated.map(({ from, to }) => ({ from: from.path, to: to.path }));
  const orphans = health.orphans.map(({ path }) => path);
  const ownerless = health.ownerless.map(({ path }) => path);
  return {
    data: { ...modelCounts(model), counts, broken, outdated, orphans, ownerless },
    print() {
      say(`${contentsPhrase(model)}: ${findingsPhrase(model)}.`);
      for (const [name, amounts] of tallies) printTally(name, amounts);
      const brokenLines = broken.map(({ file, line, message }) => `${file}:${line}: ${message}`);
      const outdatedLines = outdated.map(({ from, to }) => `${from} → ${to}`);
      printList("Broken references", brokenLines);
      printList("Live links to superseded documents", outdatedLines);
      printList("Orphans", orphans);
      printList("Without an owner", ownerless);
    },
  };
}
