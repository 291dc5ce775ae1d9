// Every case, in the groups that `--only` takes.
import type { Case } from "../case.js";
import { proofCases } from "../proof/cases.js";
import { COMPANION_CASES } from "./companion.js";
import { CORE_CASES } from "./cores.js";
import { quickCases } from "./quick.js";
import { BROWSER_CASES, BUILD_CASES, LINT_CASES, QUERY_CASES } from "./reader.js";

export const caseGroups = (findReleased: () => string): Readonly<Record<string, readonly Case[]>> => ({
  build: BUILD_CASES,
  cores: CORE_CASES,
  lint: LINT_CASES,
  queries: QUERY_CASES,
  browser: BROWSER_CASES,
  quick: quickCases(findReleased),
  companion: COMPANION_CASES,
  proof: [...proofCases("vitest"), ...proofCases("node-test")],
});
