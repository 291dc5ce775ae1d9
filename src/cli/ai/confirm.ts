// Asks a person, at a terminal, whether they approve.
import { resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { type ApproveOptions, hasOnlyContract } from "../../companion/tasks/approve.js";
import type { Judged } from "../../gate/ask.js";
import { weakenings } from "../../gate/case/terms.js";
import { Failure } from "../../model/failure.js";
import { SIGNERS_FILE } from "../../model/policy.js";
import { CONTRACT_FILE } from "../../model/task-folder.js";
import { listSome } from "../../model/wording.js";
import { complain, printable } from "../terminal.js";

export interface ApprovalFlags {
  readonly key?: string;
  readonly waiveIndependence?: boolean;
}

function describeContract({ task, facts }: Judged): string[] {
  const before = facts.atBase?.().contract;
  const ways = before ? weakenings(before, task.contract).join(", ") : "";
  return [
    `${task.id} has no code to approve. This approves ${task.path}/${CONTRACT_FILE} as it stands${ways && `: the edit ${ways}`}.`,
  ];
}

function describeWork({ task, verdict }: Judged, waiveIndependence = false): string[] {
  const paths = verdict.changes.map(({ path }) => path);
  const amendments = verdict.amendments.map(
    ({ reason, loosens }) => `Amended${loosens.length > 0 ? ` (it ${loosens.join(", ")})` : ""}: ${reason}`,
  );
  const failures = verdict.checks
    .filter(({ passed }) => !passed)
    .map(({ id, detail }) => {
      if (id === "approval") return detail;
      return `${id === "independence" && waiveIndependence ? "You would waive" : "Still failing"}: ${detail}`;
    });
  return [
    `${task.title} (${verdict.risk} risk) changes ${listSome(paths, 20) || "no file"}.`,
    ...amendments,
    ...failures,
  ];
}

export function approvalOptions(directory: string, { key, waiveIndependence }: ApprovalFlags): ApproveOptions {
  async function confirm(judged: Judged): Promise<boolean> {
    const { task, verdict } = judged;
    const unsigned = `${verdict.target} has no ${SIGNERS_FILE} to check a signature against`;
    if (!process.stdin.isTTY)
      throw new Failure(
        "refused",
        `Approval is a person's step, and needs a terminal: ${unsigned}.`,
        `Ask a person to run: ai approve ${task.id}`,
      );
    if (key) complain(`The key is not used: ${unsigned}.`);
    for (const line of hasOnlyContract(task) ? describeContract(judged) : describeWork(judged, waiveIndependence))
      complain(line);
    const prompt = createInterface({ input: process.stdin, output: process.stderr });
    const closed = new Promise<string>((settle) => prompt.once("close", () => settle("")));
    const answer = await Promise.race([
      prompt.question(`Approve ${printable(task.id)}? [y/N] `).catch(() => ""),
      closed,
    ]);
    prompt.close();
    return /^y(?:es)?$/i.test(answer.trim());
  }
  return { key: key && resolve(directory, key), waiveIndependence, confirm };
}
