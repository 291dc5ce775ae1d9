import { findTask } from "../../companion/access.js";
import { automaticLane, handOver, MANUAL, runAgent } from "../../companion/agents/dispatch.js";
import { limitsOf, WORK_OF, withAgentsLock } from "../../companion/agents/run.js";
import { toolFor, toolNames } from "../../companion/agents/tools.js";
import { openPlane } from "../../companion/open.js";
import { requireKnown } from "../../companion/routing/shape.js";
import { startTask } from "../../companion/tasks/start.js";
import { describeExit } from "../../model/event-wording.js";
import type { AgentRole } from "../../model/events.js";
import { EXIT, Failure } from "../../model/failure.js";
import { readTask } from "../../project/task-sources.js";
import type { Invocation, Outcome } from "../command.js";
import { openUrl } from "../open-url.js";
import { sayText } from "../terminal.js";
import { changed } from "./next-step.js";
import { liveOutput } from "./run-output.js";

type Options = { tool?: string; auto?: boolean; print?: boolean; plan?: boolean; base?: string };

async function hand(
  role: AgentRole,
  { directory, args: [typed = ""], options }: Invocation<Options>,
): Promise<Outcome> {
  const plane = openPlane(directory, options.base);
  const { id, state, contract } = readTask(plane.folder, await findTask(plane, typed));
  const tool = options.tool?.toLowerCase() ?? toolFor(plane, contract, WORK_OF[role]);
  requireKnown("tool", [tool], toolNames(plane));
  // A launch that is refused still leaves the prompt.
  let [lane, refusal]: [typeof MANUAL, Failure?] = [MANUAL];
  try {
    if (options.auto) lane = automaticLane(plane, tool);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    refusal = error;
  }
  if (role === "executor" && state === "queue") await startTask(plane, id);
  const turn = { role, tool, lane };
  if (lane.kind === "exec") {
    const judged = await withAgentsLock(plane, async () =>
      runAgent(
        plane,
        await handOver(plane, id, turn),
        turn,
        limitsOf(plane).budget_minutes * 60,
        liveOutput(options.json),
      ),
    );
    const { exit } = judged.result;
    return {
      ...changed(judged, `${tool} ${describeExit(judged.result)}.`, { tool, lane: lane.kind, exit }),
      exit: exit === 0 ? EXIT.success : EXIT.refused,
    };
  }
  const judged = await handOver(plane, id, turn);
  const {
    path,
    text,
    launch: [url],
  } = judged.result;
  if (url) openUrl(url);
  const outcome = changed(
    judged,
    [`Wrote ${path}.`, refusal && `${tool} was not started. ${refusal.message} ${refusal.fix}`]
      .filter(Boolean)
      .join(" "),
    { tool, lane: lane.kind, prompt: path, text, refused: refusal?.message },
    url ? `${tool} was asked to open with the prompt. Send it there.` : `Tell ${tool}: Read ${path} and follow it.`,
  );
  return {
    ...outcome,
    exit: refusal ? EXIT.refused : EXIT.success,
    print: options.print ? () => sayText(text) : outcome.print,
  };
}

export const dispatch = (invocation: Invocation<Options>): Promise<Outcome> => hand("executor", invocation);
export const review = (invocation: Invocation<Options>): Promise<Outcome> =>
  hand(invocation.options.plan ? "auditor" : "reviewer", invocation);
