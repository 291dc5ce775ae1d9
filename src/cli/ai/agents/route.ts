// `ai route explain` and `ai route apply`.
import { findTask } from "../../../companion/access.js";
import { openPlane } from "../../../companion/open.js";
import { applyRoute, explainRoute } from "../../../companion/routing/apply.js";
import type { Candidate, ToolChoice } from "../../../companion/routing/choose-tools.js";
import { EXIT, Failure } from "../../../model/failure.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

function printCandidates(heading: string, candidates: readonly Candidate[], chosen: Candidate | undefined): void {
  say(paint("bold", heading));
  for (const candidate of candidates) {
    const { tool, profile, rank, reasoning, rejections } = candidate;
    const name = profile ? `${tool}/${profile}` : tool;
    const description = `${name}, rank ${rank}, ${reasoning} reasoning`;
    if (rejections.length > 0) say(paint("dim", "  rejected  "), `${name}: ${rejections.join("; ")}`);
    else if (candidate === chosen) say(paint("green", "  chosen    "), description);
    else say("  eligible  ", description);
  }
}

function printRoute(task: string, route: ToolChoice): void {
  say(paint("bold", task), `: ${route.band} work in ${route.zone}`);
  for (const [axis, level] of Object.entries(route.axes)) say(`  ${axis} = ${level}`);
  for (const { rule, band, axes } of route.rules) say(`  ${rule} gives ${band}, by ${axes.join(", ")}`);
  if (route.rules.length === 0) say("  No rule matches, so the band is the default.");
  printCandidates("Executor", route.executors, route.executor);
  if (!route.executor) {
    say("No executor is eligible. `ai tools configure` enables tools and profiles.");
    return;
  }
  printCandidates("Reviewer", route.reviewers, route.reviewer);
  if (!route.reviewer)
    say(
      `No reviewer of another family is eligible. Enable one, or a person may run: ai approve ${task} --waive-independence`,
    );
}

export async function runRouteExplain({ directory, args: [typed] }: Call<"route explain">): Promise<Outcome> {
  const plane = openPlane(directory);
  const folder = await findTask(plane, typed);
  const route = explainRoute(plane, folder);
  return {
    exit: route.executor ? EXIT.success : EXIT.refused,
    data: { task: folder.id, ...route },
    print: () => printRoute(folder.id, route),
  };
}

export async function runRouteApply({ directory, args: [typed], options }: Call<"route apply">): Promise<Outcome> {
  const { replace, reconciliation } = options;
  const lacksReason = replace && !reconciliation?.trim();
  const lacksReplace = !replace && reconciliation !== undefined;
  if (lacksReason || lacksReplace) throw new Failure("usage", "--replace and --reconciliation TEXT go together.");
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
