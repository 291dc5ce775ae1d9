import { type BoardRow, readBoard } from "../../companion/agents/board.js";
import { takeOver } from "../../companion/agents/takeover.js";
import { openPlane } from "../../companion/open.js";
import { STAGES } from "../../model/stage.js";
import { count, sameName } from "../../model/wording.js";
import type { Invocation, Outcome } from "../command.js";
import { say, saySection } from "../terminal.js";
import { sayNext } from "./next-step.js";

const lineOf = ({ id, title, stage, why }: BoardRow): string =>
  [`${id}: ${title}.`, stage !== "ready" && stage !== "waiting" && `${STAGES[stage]}.`, why].filter(Boolean).join(" ");

export function next({ directory, options: { feature } }: Invocation<{ feature?: string }>): Outcome {
  const { waves, held } = readBoard(
    openPlane(directory),
    ({ contract }) => !feature || sameName(contract.feature, feature),
  );
  return {
    data: { waves, held },
    print() {
      if (!waves[0]?.length) say("No task can start now.");
      for (const [at, wave] of waves.entries())
        saySection(at === 0 ? "Wave 1: can start now, side by side" : `Wave ${at + 1}`, wave.map(lineOf));
      saySection("Cannot start", held.map(lineOf));
    },
  };
}

export async function takeover({ directory }: Invocation<object>): Promise<Outcome> {
  const found = await takeOver(openPlane(directory));
  const counted = (noun: string) => (one: { name: string; count: number }) => `${one.name}: ${count(one.count, noun)}`;
  const sections = {
    Active: [...found.active.map(lineOf), ...found.elsewhere.map(({ id, checkout }) => `${id}: in ${checkout}`)],
    "Stale or stopped": found.stale.map(({ id, why }) => `${id}: ${why}`),
    Ready: found.ready.map(lineOf),
    Waiting: found.waiting.map(lineOf),
    "Retry hot spots": found.hotSpots.map(counted("setback")),
    "Much-changed paths": found.muchChanged.map(counted("task")),
    "Ready for `ai archive`": found.batches.map(counted("task")),
    "Read first": found.read,
  };
  return {
    data: found,
    print() {
      if (found.isRunning) say("An agent is running in this checkout now.");
      for (const [heading, lines] of Object.entries(sections)) saySection(heading, lines, 15);
      sayNext(found.next);
    },
  };
}
