// `ai task show`.
import { findTask } from "../../../companion/access.js";
import { openPlane } from "../../../companion/open.js";
import { phaseOf } from "../../../model/log.js";
import type { Evidence, Receipt } from "../../../model/records.js";
import type { Task } from "../../../model/task.js";
import { describeReceived, type ReceivedFinding, receivedFindings } from "../../../project/received-findings.js";
import { readTask } from "../../../project/task-sources.js";
import { criteriaOf } from "../../../validate/coverage.js";
import { claimOfTest } from "../../../validate/evidence.js";
import { trackFindings } from "../../../validate/findings.js";
import { readScope } from "../../../validate/scope.js";
import type { Outcome } from "../../command.js";
import { paint, say } from "../../terminal.js";
import type { Call } from "./commands.js";

const LABEL_WIDTH = 12;

function receiptAsJson({ file, role, number, tool, status, validity }: Receipt) {
  return { file, role, number, tool, status, standing: validity };
}

function describeReceipt({ file, status = "no decision", tool = "an unknown tool", validity }: Receipt): string {
  const line = `${file}: ${status}, by ${tool}`;
  return validity === "valid" ? line : `${line} (${validity}; passes no gate)`;
}

function describeEvidence({ id, claim, test }: Evidence): string {
  if (test === undefined) return `${id}: ${claim}`;
  return claim === claimOfTest(test) ? `${id}: the test "${test}"` : `${id}: ${claim} (the test "${test}")`;
}

function findingsOf(task: Task) {
  return trackFindings(task).map(({ id, blocking, outcome, summary }) => ({ id, blocking, outcome, summary }));
}

/** The lines to print under each label. */
function rowsOf(task: Task, received: readonly ReceivedFinding[]): Record<string, readonly (string | undefined)[]> {
  const { contract } = task;
  return {
    Folder: [task.path],
    Feature: [contract.feature],
    Purpose: [contract.presentation.purpose ?? contract.input],
    Outcome: [contract.presentation.outcome ?? contract.output],
    "Depends on": contract.dependsOn,
    "May change": contract.targets.length > 0 ? contract.targets : ["nothing"],
    Forbidden: readScope(contract).forbidden.map(({ text, patterns }) =>
      patterns.length > 0 ? text : `${text} (for the reviewer, not machine-checked)`,
    ),
    Acceptance: criteriaOf(contract).map((criterion, index) => `${index + 1}. ${criterion}`),
    Commands: contract.commands,
    Receipts: task.receipts.map(describeReceipt),
    Findings: findingsOf(task).map(({ id, outcome, blocking, summary }) => {
      const state = blocking ? `${outcome}, blocking` : outcome;
      return `${id} (${state}): ${summary}`;
    }),
    Received: received.map(describeReceived),
    Evidence: task.evidence.map(describeEvidence),
    Faults: task.diagnostics.filter(({ code }) => code !== "receipt-invalid").map(({ message }) => message),
  };
}

function printRow(label: string, values: readonly (string | undefined)[]): void {
  for (const [index, value] of values.filter(Boolean).entries()) {
    const margin = index === 0 ? label : "";
    say(paint("dim", margin.padEnd(LABEL_WIDTH)), value?.replace(/\s*\n\s*/g, " "));
  }
}

export async function runTaskShow({ directory, args: [typed] }: Call<"task show">): Promise<Outcome> {
  const plane = openPlane(directory);
  const task = readTask(plane.folder, await findTask(plane, typed));
  const { id, path, title, contract, evidence } = task;
  const state = phaseOf(task);
  const receipts = task.receipts.map(receiptAsJson);
  const received = receivedFindings(plane.folder, id);
  return {
    data: { task: id, state, path, title, contract, receipts, findings: findingsOf(task), received, evidence },
    print() {
      const risk = contract.risk ?? "unknown";
      say(paint("bold", `${id}: ${title}`), ` (${state}, ${risk} risk)`);
      for (const [label, values] of Object.entries(rowsOf(task, received))) printRow(label, values);
    },
  };
}
