// The prompt that hands a task to an agent: its terms, its rules, what is open, and the commands that finish the turn.

import type { Verdict } from "../../gate/verdict.js";
import type { AgentRole, TaskContext } from "../../model/events.js";
import { describeProof } from "../../model/proof-wording.js";
import { FAILURE_CLASSES } from "../../model/records.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE, RESEARCH_FILE } from "../../model/task-folder.js";
import { oneLine } from "../../model/wording.js";
import { fenceFor } from "../../parse/fence.js";
import { describeReceived, type ReceivedFinding } from "../../project/received-findings.js";
import { trackFindings } from "../../validate/findings.js";
import { rulesMarkdown } from "./rules-markdown.js";

export interface Handoff {
  readonly role: AgentRole;
  readonly tool: string;
  readonly task: Task;
  readonly verdict: Verdict;
  readonly contractText: string;
  readonly brief: string;
  readonly rules: Omit<TaskContext, "commit">;
  readonly received: readonly ReceivedFinding[];
  /** Why the last turn was not enough. */
  readonly reason?: string;
  /** `ai run` makes a run of its own after the agent has left, so there the agent does not finish the task. */
  readonly isInRun?: boolean;
}

/** What one role is told to do. */
interface Assignment {
  /** The first words of the prompt's title. */
  readonly verb: string;
  readonly request: string;
  readonly steps: readonly string[];
}

const MOST_TESTS = 20;

function fenced(language: string, text: string): string {
  const fence = fenceFor(text);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function assignmentOf({ role, tool, task: { id, path }, verdict, isInRun }: Handoff): Assignment {
  const taskAndTool = `${id} --tool ${tool}`;
  switch (role) {
    case "executor": {
      const receipt = `${taskAndTool} --summary "WHAT YOU DID"`;
      const ifTestsBreak = '`--changes-tests "WHY"` if the run says that old tests fail on the new code';
      const inRun = [
        `\`ai verify ${id} --run\`, until it passes.`,
        `\`ai submit ${receipt}\`, with \`--risk\` for each risk that remains, and ${ifTestsBreak}. Change nothing after that, and leave \`ai task done\` to \`ai run\`.`,
      ];
      const alone = `\`ai task done ${receipt}\`, with ${ifTestsBreak}. It runs the commands. Fix what it names and run it again, until the task is done or lacks only a review or an approval.`;
      const steps = [
        ...(isInRun ? inRun : [alone]),
        `If you cannot finish: \`ai submit ${taskAndTool} --blocked ${FAILURE_CLASSES.join("|")} --summary "WHY"\``,
      ];
      if (verdict.checks.some((check) => check.id === "research"))
        steps.unshift(`Before you change code, write what you have found in \`${path}/${RESEARCH_FILE}\`.`);
      return {
        verb: "Carry out",
        request: "Change only what the contract allows. Another agent will review the work.",
        steps,
      };
    }
    case "reviewer": {
      const steps = [
        `\`ai merge ${id}\` shows what is proven so far.`,
        `\`ai qa ${taskAndTool} --decision accept|revise|reject --summary "WHY"\`, with \`--blocking "PATH:LINE WHAT"\` for each fault that must be fixed and \`--finding\` for the others.`,
        `After an accept, if there are findings: \`ai closeout ${id}\`, with \`--resolve ITEM=WHY\` for each that is fixed. Accepting a risk is a person's step.`,
      ];
      if (!isInRun) steps.push(`After an accept: \`ai task done ${id}\`, with no flags.`);
      return {
        verb: "Review",
        request: `Check the change against each criterion and rule, and change no file. It is \`git diff ${verdict.base}\`, with the untracked files.`,
        steps,
      };
    }
    case "auditor":
      return {
        verb: "Audit the plan of",
        request:
          "No work has been done. Can the criteria be observed, would the commands catch a wrong result, is the scope enough and no more, and is the risk right? Change no file.",
        steps: [`\`ai qa ${taskAndTool} --plan --decision accept|revise|reject --summary "WHY"\``],
      };
    case "planner":
      return {
        verb: "Plan again",
        request: "The executor could not work under this contract. Change no code.",
        steps: [`Fix \`${path}/${CONTRACT_FILE}\`, then: \`ai task amend ${id} --reason "WHY"\``],
      };
  }
}

function openFindings(task: Task): string {
  const open = trackFindings(task).filter(({ outcome }) => outcome === "open");
  const lines = open.map(({ id, blocking, summary }) => {
    const name = blocking ? `${id} (blocking)` : id;
    return `- ${name}: ${oneLine(summary)}`;
  });
  return lines.join("\n");
}

function testsShow({ tests, changesTests }: Verdict): string {
  if (!tests) return "";
  const lines = describeProof(tests).flatMap(({ text, names }) => [
    text,
    ...names.slice(0, MOST_TESTS).map((name) => `  ${name}`),
  ]);
  if (changesTests) lines.push(`The executor's reason for changing old tests: ${changesTests}`);
  return fenced("text", lines.join("\n"));
}

export function handoffText(handoff: Handoff): string {
  const { role, task, verdict, contractText, brief, rules, received, reason } = handoff;
  const { verb, request, steps } = assignmentOf(handoff);
  const blocks = [
    `# ${verb} ${task.id}: ${oneLine(task.title)}`,
    `${request} Work from the repository's root. The task's risk is ${verdict.risk}, and its folder is \`${task.path}\`.`,
  ];
  function addSection(heading: string, text: string): void {
    if (text) blocks.push(`## ${heading}`, text);
  }

  if (reason) addSection("Why this turn is needed", fenced("text", reason));
  addSection("Contract", fenced("yaml", contractText));
  addSection("Brief", brief);
  const last = task.receipts.findLast(({ validity }) => validity === "valid");
  if (last)
    addSection("The last receipt", `${last.id} by ${last.tool} says ${last.status}: ${oneLine(last.outcome ?? "")}`);
  addSection("Open findings", openFindings(task));
  addSection("Findings transferred to this task", received.map((one) => `- ${describeReceived(one)}`).join("\n"));
  const changed = verdict.changes.map(({ path }) => path);
  if (role === "reviewer" && changed.length > 0) addSection("Changed files", fenced("text", changed.join("\n")));
  if (role === "reviewer") addSection("What the tests show", testsShow(verdict));
  if (verdict.commands.length > 0) addSection("Commands that must pass", fenced("sh", verdict.commands.join("\n")));
  const rulesText = rulesMarkdown(rules, true);
  if (rulesText) blocks.push(rulesText);
  addSection("To finish", steps.map((step, at) => `${at + 1}. ${step}`).join("\n"));
  blocks.push("Then stop. Never approve or merge.");
  return `${blocks.join("\n\n")}\n`;
}
