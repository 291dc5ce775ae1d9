// A verdict as JSON: its facts, without the content of the files.
import { taskHeadline } from "./headline.js";
import type { Verdict } from "./verdict.js";

export function summariseVerdict(verdict: Verdict) {
  const { changes, contract: _contract, current: _current, amendments, binding, testedTree: _tree, ...rest } = verdict;
  return {
    ...rest,
    headline: taskHeadline(verdict).headline,
    diff: binding.diff,
    contract: binding.contract,
    amendments: amendments.map(({ reason, at, loosens }) => ({ reason, at, loosens })),
    changes: changes.map(({ path, standing, otherTask }) => ({ path, standing, otherTask })),
  };
}
