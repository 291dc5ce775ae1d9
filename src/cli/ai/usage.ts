import { findTask } from "../../companion/access.js";
import { openPlane } from "../../companion/open.js";
import type { Skipped } from "../../companion/usage/logs.js";
import { buildUsage, usageOfMachine, usageOfTasks } from "../../companion/usage/usage.js";
import { costText, TOKEN_CLASSES, type Total, USAGE_FILE } from "../../model/usage.js";
import { count } from "../../model/wording.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

const figure = (amount: number): string => amount.toLocaleString("en");

function printTotals(totals: readonly Total[]): void {
  for (const total of totals) {
    const { tool, model, sessions, tokens, notes } = total;
    if (!tokens) say(paint("bold", tool), `: unknown (${notes.join("; ")})`);
    else {
      say(paint("bold", `${tool} ${model}`), `: ${count(sessions, "session")}`, total.cost && `, ${costText(total)}`);
      const classes = TOKEN_CLASSES.flatMap((name) =>
        tokens[name] === undefined ? [] : `${name.replace("_", " ")} ${figure(tokens[name])}`,
      );
      for (const line of [classes.join(" · "), ...notes]) say(`  ${line}`);
    }
  }
}

function outcome(data: object, skipped: Skipped, print: () => void): Outcome {
  return {
    data: { ...data, skipped: [...skipped].map(([file, lines]) => ({ file, lines })) },
    print() {
      print();
      for (const [file, lines] of skipped)
        say(paint("yellow", `Skipped ${count(lines, "unreadable record")}`), ` in ${file}`);
    },
  };
}

export async function show({ directory, args: [typed], options }: Invocation<{ here?: boolean }>): Promise<Outcome> {
  const [plane, skipped] = [openPlane(directory), new Map()];
  const [task] = typed ? usageOfTasks(plane.folder, skipped, (await findTask(plane, typed)).id) : [];
  if (task) return outcome(task, skipped, () => printTotals(task.totals));
  const { totals, quota, estimate } = await usageOfMachine(plane, options.here ?? false, skipped);
  return outcome({ totals, quota, estimate }, skipped, () => {
    printTotals(totals);
    if (estimate)
      say(
        paint("bold", "antigravity"),
        `: an estimate of ${figure(estimate.low)} to ${figure(estimate.high)} tokens, from the size of ${count(estimate.conversations, "conversation")}`,
      );
    for (const { minutes, usedPercent, resetsAt } of quota?.windows ?? [])
      say(
        `Codex quota at ${quota?.at}: ${usedPercent}% of the ${minutes / 60}-hour window`,
        resetsAt && `, which ends at ${resetsAt}`,
      );
  });
}

export async function build({ directory }: Invocation<object>): Promise<Outcome> {
  const skipped = new Map();
  const summary = await buildUsage(openPlane(directory), skipped);
  return outcome({ path: USAGE_FILE, ...summary }, skipped, () => {
    printTotals(summary.totals);
    say(`Wrote ${USAGE_FILE}, with ${count(summary.tasks.length, "task")}. Only \`docs serve\` shows it.`);
  });
}
