// `ai next` and `ai takeover`, which show where the tasks stand.
import { type BoardRow, readBoard } from "../../../companion/agents/board.js";
import { takeOver } from "../../../companion/agents/takeover.js";
import { openPlane } from "../../../companion/open.js";
import { STAGES } from "../../../model/stage.js";
import { count, sameName } from "../../../model/wording.js";
import type { Outcome } from "../../command.js";
import { say, saySection } from "../../terminal.js";
import { sayNext, sentences } from "../next-step.js";
import type { Call } from "./commands.js";

const MOST_LISTED = 15;

function describeRow({ id, title, stage, why }: BoardRow): string {
  const headingSaysStage = stage === "ready" || stage === "waiting";
  return sentences(`${id}: ${title}.`, !headingSaysStage && `${STAGES[stage]}.`, why);
}

export function runNext({ directory, options: { feature } }: Call<"next">): Outcome {
  const plane = openPlane(directory);
  const { waves, held } = readBoard(plane, ({ contract }) => !feature || sameName(contract.feature, feature));
  return {
    data: { waves, held },
    print() {
      if (!waves[0]?.length) say("No task can start now.");
      for (const [index, wave] of waves.entries()) {
        const heading = index === 0 ? "Wave 1: can start now, side by side" : `Wave ${index + 1}`;
        saySection(heading, wave.map(describeRow));
      }
      saySection("Cannot start", held.map(describeRow));
    },
  };
}

function describeCounts(rows: readonly { name: string; count: number }[], noun: string): string[] {
  return rows.map((row) => `${row.name}: ${count(row.count, noun)}`);
}

export async function runTakeover({ directory }: Call<"takeover">): Promise<Outcome> {
  const found = await takeOver(openPlane(directory));
  const activeElsewhere = found.elsewhere.map(({ id, checkout }) => `${id}: in ${checkout}`);
  const sections = {
    Active: [...found.active.map(describeRow), ...activeElsewhere],
    "Stale or stopped": found.stale.map(({ id, why }) => `${id}: ${why}`),
    Ready: found.ready.map(describeRow),
    Waiting: found.waiting.map(describeRow),
    "Retry hot spots": describeCounts(found.hotSpots, "setback"),
    "Much-changed paths": describeCounts(found.muchChanged, "task"),
    "Ready for `ai archive`": describeCounts(found.batches, "task"),
    "Read first": found.read,
  };
  return {
    data: found,
    print() {
      if (found.isRunning) say("An agent is running in this checkout now.");
      for (const [heading, lines] of Object.entries(sections)) saySection(heading, lines, MOST_LISTED);
      sayNext(found.next);
    },
  };
}
