import { findTask } from "../../companion/access.js";
import { openPlane } from "../../companion/open.js";
import type { Candidate, ToolChoice } from "../../companion/routing/route.js";
import { applyRoute, explainRoute } from "../../companion/routing/routing.js";
import { EXIT, Failure } from "../../model/failure.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

function printCandidates(heading: string, all: readonly Candidate[], chosen: Candidate | undefined): void {
  say(paint("bold", heading));
  for (const one of all) {
    const name = [one.tool, one.profile].filter(Boolean).join("/");
    if (one.rejections.length > 0) say(paint("dim", "  rejected  "), `${name}: ${one.rejections.join("; ")}`);
    else
      say(
        one === chosen ? paint("green", "  chosen    ") : "  eligible  ",
        `${name}, rank ${one.rank}, ${one.reasoning} reasoning`,
      );
  }
}

function printRoute(task: string, route: ToolChoice): void {
  say(paint("bold", task), `: ${route.band} work in ${route.zone}`);
  for (const [axis, level] of Object.entries(route.axes)) say(`  ${axis} = ${level}`);
  for (const { rule, band, axes } of route.rules) say(`  ${rule} gives ${band}, by ${axes.join(", ")}`);
  if (route.rules.length === 0) say("  No rule matches, so the band is the default.");
  printCandidates("Executor", route.executors, route.executor);
  if (route.executor) printCandidates("Reviewer", route.reviewers, route.reviewer);
  else say("No executor is eligible. `ai tools configure` enables tools and profiles.");
  if (route.executor && !route.reviewer)
    say(
      `No reviewer of another family is eligible. Enable one, or a person may run: ai approve ${task} --waive-independence`,
    );
}

export async function explain({ directory, args: [typed = ""] }: Invocation<object>): Promise<Outcome> {
  const plane = openPlane(directory);
  const folder = await findTask(plane, typed);
  const route = explainRoute(plane, folder);
  return {
    exit: route.executor ? EXIT.success : EXIT.refused,
    data: { task: folder.id, ...route },
    print: () => printRoute(folder.id, route),
  };
}

export async function apply({
  directory,
  args: [typed = ""],
  options: { replace, reconciliation },
}: Invocation<{ replace?: boolean; reconciliation?: string }>): Promise<Outcome> {
  if (replace ? !reconciliation?.trim() : reconciliation !== undefined)
    throw new Failure("usage", "--replace and --reconciliation TEXT go together.");
  const { task, route, filled } = await applyRoute(openPlane(directory), typed, reconciliation);
  return {
    exit: route.executor ? EXIT.success : EXIT.refused,
    data: { task, ...route, filled },
    print() {
      printRoute(task, route);
      say(filled.length > 0 ? `Wrote ${filled.join(", ")}.` : "The contract is unchanged.");
    },
  };
}
