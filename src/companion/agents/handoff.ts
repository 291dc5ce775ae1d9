// The prompt that hands a task to an agent: its terms, its rules, what is open, and the commands that finish the turn.

import type { Verdict } from "../../gate/verdict.js";
import type { AgentRole, TaskContext } from "../../model/events.js";
import { FAILURE_CLASSES } from "../../model/schemas/routing.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE, RESEARCH_FILE } from "../../model/task-folder.js";
import { trackFindings } from "../../validate/findings.js";
import { contextText } from "./rules-markdown.js";

export interface Handoff {
  readonly role: AgentRole;
  readonly tool: string;
  readonly task: Task;
  readonly verdict: Verdict;
  readonly contractText: string;
  readonly brief: string;
  readonly context: Omit<TaskContext, "commit">;
  /** Why the last turn did not do. */
  readonly reason?: string;
}

function fenced(language: string, text: string): string {
  const longest = [...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function turnOf({ role, tool, task: { id, path }, verdict }: Handoff): [title: string, ask: string, steps: string[]] {
  const by = `${id} --tool ${tool}`;
  const blocked = `If you cannot finish: \`ai submit ${by} --blocked ${FAILURE_CLASSES.join("|")} --summary "WHY"\``;
  switch (role) {
    case "executor":
      return [
        "Carry out",
        "Change only what the contract allows. Another agent will review the work.",
        [
          ...(verdict.checks.some((check) => check.id === "research")
            ? [`Before you change code, write what you have found in \`${path}/${RESEARCH_FILE}\`.`]
            : []),
          `\`ai verify ${id} --run\`, until it passes.`,
          `\`ai submit ${by} --summary "WHAT YOU DID"\`, with \`--risk\` for each risk that remains. Change nothing after that.`,
          blocked,
        ],
      ];
    case "reviewer":
      return [
        "Review",
        `Hold the change against each criterion and rule, and change no file. It is \`git diff ${verdict.base}\`, with the untracked files.`,
        [
          `\`ai merge ${id}\` shows what is proven so far.`,
          `\`ai qa ${by} --decision accept|revise|reject --summary "WHY"\`, with \`--blocking "PATH:LINE WHAT"\` for each fault that must be mended and \`--finding\` for the others.`,
          `After an accept: \`ai closeout ${id}\`, with \`--resolve ITEM=WHY\` for each finding that is mended. Accepting a risk is a person's step.`,
        ],
      ];
    case "auditor":
      return [
        "Audit the plan of",
        "No work has been done. Can the criteria be observed, would the commands catch a wrong result, is the scope enough and no more, and is the risk right? Change no file.",
        [`\`ai qa ${by} --plan --decision accept|revise|reject --summary "WHY"\``],
      ];
    case "planner":
      return [
        "Plan again",
        "The executor could not work under this contract. Change no code.",
        [`Mend \`${path}/${CONTRACT_FILE}\`, then: \`ai task amend ${id} --reason "WHY"\``],
      ];
  }
}

export function handoffText(handoff: Handoff): string {
  const { role, task, verdict, contractText, brief, context, reason } = handoff;
  const [title, ask, steps] = turnOf(handoff);
  const oneLine = (text: string): string => text.replace(/\s+/g, " ");
  const last = task.receipts.findLast(({ validity }) => validity === "valid");
  const sections = {
    "Why this turn is needed": reason && fenced("text", reason),
    Contract: fenced("yaml", contractText),
    Brief: brief,
    "The last receipt": last && `${last.id} by ${last.tool} says ${last.status}: ${oneLine(last.outcome ?? "")}`,
    "Open findings": trackFindings(task)
      .filter(({ outcome }) => outcome === "open")
      .map(({ id, blocking, summary }) => `- ${id}${blocking ? " (blocking)" : ""}: ${oneLine(summary)}`)
      .join("\n"),
    "Changed files":
      role === "reviewer" &&
      verdict.changes.length > 0 &&
      fenced("text", verdict.changes.map(({ path }) => path).join("\n")),
    "Commands that must pass": verdict.commands.length > 0 && fenced("sh", verdict.commands.join("\n")),
  };
  return `${[
    `# ${title} ${task.id}: ${oneLine(task.title)}`,
    `${ask} Work from the repository's root. The task's risk is ${verdict.risk}, and its folder is \`${task.path}\`.`,
    ...Object.entries(sections).flatMap(([heading, text]) => (text ? [`## ${heading}`, text] : [])),
    contextText(context, true),
    "## To finish",
    steps.map((step, at) => `${at + 1}. ${step}`).join("\n"),
    "Then stop. Never approve or merge.",
  ]
    .filter(Boolean)
    .join("\n\n")}\n`;
}
