// What the tests show of the code that a report is about, said once for all its tasks.
import type { BranchCheck, Check, TestFacts } from "../../gate/verdict.js";
import { unique } from "../../model/plain-data.js";
import { fileOfTest, type Proof, sizeOf } from "../../model/proof.js";
import { plainLine, type TestLine, testLines } from "../../render/task/tests-view.js";
import type { Dossier, TaskDossier } from "../dossier.js";

/** A task that is already merged was tested on a branch of its own. */
export const hasOwnTests = ({ verdict }: TaskDossier): boolean => verdict?.kind === "frozen";

function tasksThatShareTests({ tasks }: Dossier): readonly TaskDossier[] {
  return tasks.length === 1 ? tasks : tasks.filter((task) => !hasOwnTests(task));
}

export function sharedTestFacts(dossier: Dossier): TestFacts {
  const verdicts = tasksThatShareTests(dossier).map(({ verdict }) => verdict);
  const { tests, coverage } = dossier.branch ?? verdicts.findLast((verdict) => verdict?.tests) ?? {};
  return { tests, coverage };
}

function reasonsForBreaking(dossier: Dossier): TestLine["remarks"] {
  const tasks = tasksThatShareTests(dossier);
  const reasons = tasks.flatMap(({ task, verdict }) => {
    const label = dossier.tasks.length > 1 ? `The executor's reason, in ${task.id}` : "The executor's reason";
    return verdict?.changesTests ? { label, text: verdict.changesTests } : [];
  });
  if (reasons.length > 0 || tasks.length === 0) return reasons;
  // The gate asks no reason of a task for the tests that another one answers for.
  const isAsked = tasks.some(({ verdict }) => verdict?.checks.some(({ id }) => id === "tests"));
  return [
    { label: "The executor's reason", text: isAsked ? "None was given." : "It is left to another task on the branch." },
  ];
}

/** What the checks with this id say. Where one of them fails, the verdict says that instead. */
function detailsOf(dossier: Dossier, wanted: "run" | "skipped"): string[] {
  const ofTasks = tasksThatShareTests(dossier).flatMap(({ verdict }) => verdict?.checks ?? []);
  const checks: (Check | BranchCheck)[] = [...(dossier.branch?.checks ?? []), ...ofTasks];
  const found = checks.filter(({ id }) => id === wanted);
  return found.every(({ passed }) => passed) ? unique(found.map(({ detail }) => detail)) : [];
}

/** The run is of the whole branch, and only the first few names are in sight. */
function withOwnTestsFirst(tests: Proof, { tasks }: Dossier): Proof {
  const ownFiles = new Set<string>(tasks.flatMap(({ verdict }) => verdict?.changes.map(({ path }) => path) ?? []));
  const isOwn = (name: string): boolean => ownFiles.has(fileOfTest(name));
  const proofs = sizeOf(tests, "failWithoutChange") - tests.oldNotLoaded;
  const names = tests.failWithoutChange.slice(0, proofs);
  const inOrder = [...names.filter(isOwn), ...names.filter((name) => !isOwn(name))];
  return { ...tests, failWithoutChange: [...inOrder, ...tests.failWithoutChange.slice(proofs)] };
}

export function reportTestLines(dossier: Dossier): TestLine[] {
  const { tests, coverage } = sharedTestFacts(dossier);
  const ran = detailsOf(dossier, "run").at(-1);
  const skipped = detailsOf(dossier, "skipped").map((detail) => plainLine("note", "warn", detail));
  if (!tests) return ran ? [plainLine("counts", "plain", ran), ...skipped] : skipped;
  const explained = tests.brokenByChange.length > 0 ? "brokenByChange" : "undecided";
  const lines = testLines(withOwnTestsFirst(tests, dossier), coverage).map((line) => {
    if (line.topic === "counts" && ran) return { ...line, text: `${line.text} ${ran}` };
    if (line.topic === explained) return { ...line, remarks: reasonsForBreaking(dossier) };
    return line;
  });
  return [...lines, ...skipped];
}
