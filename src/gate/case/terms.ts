// The contract that a task is held to: the target's version or the pinned one, and the logged amendments.

import type { Diagnostic } from "../../model/diagnostic.js";
import { eventsOf, lastEvent } from "../../model/log.js";
import { remember, rememberFor, unique } from "../../model/plain-data.js";
import { type Contract, READ_ONLY, RISKS, type Task } from "../../model/task.js";
import { parseContractText } from "../../parse/contract.js";
import { isWithin, readScope, type Scope, splitScope } from "../../validate/scope.js";
import type { Amendment } from "../verdict.js";
import type { TaskHistory } from "./facts.js";
import { boundlessTarget } from "./safety-floor.js";

export interface Terms {
  readonly contract: Contract;
  /** What is wrong with it, where it comes from a log or a commit. */
  readonly faults: readonly Diagnostic[];
  readonly source: "target" | "branch";
  /** The hash of the contract that the amendments apply to. */
  readonly origin: string;
  readonly amendments: readonly Amendment[];
  /** Whether the target's version has changed under the amendments. */
  readonly overtaken: boolean;
}

/** The lists that ask more as they grow, each with what it means to take an entry out. */
const GROWING_LISTS = [
  ["forbidden", "lifts a forbidden entry"],
  ["commands", "drops a command"],
  ["sensors", "drops a sensor"],
  ["acceptance", "drops a criterion"],
  ["dependsOn", "drops a dependency"],
] as const;

export const WIDENS = "widens the scope";

/** From the fewest packages checked to the most. */
const VERIFIED_BREADTH: Readonly<Record<string, number>> = { "affected-plus-neighbors": 1, workspace: 2 };

const rankOfRisk = ({ risk }: Contract): number => RISKS.indexOf(risk ?? "high");
const breadthOf = ({ verificationScope = "" }: Contract): number => VERIFIED_BREADTH[verificationScope] ?? 0;

function liftsALimit(before: Contract, after: Contract): boolean {
  return (
    (before.isolation === READ_ONLY && after.isolation !== READ_ONLY) ||
    (before.verificationScope === "control-plane" && after.verificationScope !== "control-plane")
  );
}

function addedTargets(before: Contract, after: Contract): string[] {
  const earlier = splitScope(before).targets;
  return splitScope(after).targets.filter((target) => !isWithin(target, earlier));
}

const widensScope = (before: Contract, after: Contract): boolean =>
  addedTargets(before, after).length > 0 || liftsALimit(before, after);

/** The ways in which `later` asks less than `earlier`. */
export function weakenings(earlier: Contract, later: Contract): string[] {
  const before = { ...earlier, ...splitScope(earlier) };
  const after = { ...later, ...splitScope(later) };
  const ways: string[] = [];
  if (rankOfRisk(after) < rankOfRisk(before)) ways.push("lowers the risk");
  if (widensScope(before, after)) ways.push(WIDENS);
  if (breadthOf(after) < breadthOf(before)) ways.push("verifies fewer packages");
  for (const [list, phrase] of GROWING_LISTS) {
    if (before[list].some((item) => !after[list].includes(item))) ways.push(phrase);
  }
  return ways;
}

/** The terms that cannot be ranked as more or less, such as the title, as text to compare. */
function unrankedTerms(contract: Contract): string {
  const { hash: _hash, risk: _risk, targets: _targets, extras, ...others } = contract;
  const isGrowingList = (key: string): boolean => GROWING_LISTS.some(([list]) => list === key);
  const entries = Object.entries(others).filter(([key]) => !isGrowingList(key));
  return JSON.stringify([entries, extras.map(String).sort()]);
}

/** The ways in which `after` asks less, or other, than `before`. */
export function loosenings(before: Contract, after: Contract): string[] {
  const ways = weakenings(before, after);
  if (unrankedTerms(before) !== unrankedTerms(after)) ways.push("changes other terms");
  return ways;
}

/** Nobody has agreed to the targets of a contract that was written on the branch, so it may gain files and folders. */
function waysToApprove(before: Contract, after: Contract, source: Terms["source"]): string[] {
  const mayWiden = source === "branch" && !liftsALimit(before, after) && !boundlessTarget(addedTargets(before, after));
  return loosenings(before, after).filter((way) => way !== WIDENS || !mayWiden);
}

/** What the amendments do that a person must approve. */
export const loosenedTerms = ({ amendments }: Terms): string[] =>
  unique(amendments.flatMap(({ toApprove }) => toApprove));

function readTerms(task: Task, targetContract: string | undefined): Terms {
  const started = lastEvent(task.log, "started");
  const originText = targetContract ?? started?.text;
  const source = targetContract === undefined ? "branch" : "target";
  if (!started || originText === undefined) {
    return {
      contract: task.contract,
      faults: [],
      source,
      origin: task.contract.hash,
      amendments: [],
      overtaken: false,
    };
  }
  const read = (text: string) => ({ text, ...parseContractText(text, task.id, task.log) });
  const origin = read(originText);
  const logged = eventsOf(task.log, "amended")
    .filter(({ sequence }) => sequence > started.sequence)
    .map((event) => ({ event, ...read(event.text) }));
  // An amendment that has reached the target is part of the target's version.
  const merged = logged.findLastIndex(({ contract }) => source === "target" && contract.hash === origin.contract.hash);
  const pending = logged.slice(merged + 1);
  const amendments = pending.map(({ event: { reason, at }, text, contract }, index) => {
    const previous = pending[index - 1] ?? origin;
    const loosens = loosenings(previous.contract, contract);
    const toApprove = waysToApprove(previous.contract, contract, source);
    return { reason, at, before: previous.text, after: text, loosens, toApprove };
  });
  const last = pending.at(-1);
  const { contract, diagnostics } = last ?? origin;
  const overtaken = merged < 0 && last !== undefined && last.event.origin !== origin.contract.hash;
  return {
    contract,
    faults: diagnostics,
    source,
    origin: origin.contract.hash,
    amendments,
    overtaken,
  };
}

const termsByTarget = rememberFor((task: Task) => remember((text: string | undefined) => readTerms(task, text)));

/** Every other task on the branch asks for them, and they take a parse of each version of the contract. */
export function termsOf({ task, targetContract }: Pick<TaskHistory, "task" | "targetContract">): Terms {
  return termsByTarget(task)(targetContract);
}

const scopeOfContract = rememberFor((contract: Contract) => readScope(contract));

/** What those terms let the task change. */
export const scopeOf = (history: TaskHistory): Scope => scopeOfContract(termsOf(history).contract);
