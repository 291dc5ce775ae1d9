// Joins acceptance criteria to the evidence that names them.
import type { Evidence } from "../model/records.js";
import type { Contract } from "../model/task.js";

const comparable = (text: string): string => text.replace(/\s+/g, " ").replace(/\.$/, "").trim().toLowerCase();

/** What was expected, as opposed to what was delivered. It shows nothing about the work by itself. */
export const isExpected = ({ kind }: Pick<Evidence, "kind">): boolean =>
  kind === "expected-reference" || kind === "golden";

/** The plain-language criteria stand in where a contract has no others. */
export const criteriaOf = ({ acceptance, presentation }: Contract): readonly string[] =>
  acceptance.length > 0 ? acceptance : presentation.acceptance;

export function criteriaCoverage<Item extends Pick<Evidence, "criteria">>(
  contract: Contract,
  evidence: readonly Item[],
): { text: string; items: Item[] }[] {
  const linked = evidence.map((item) => ({ item, criteria: new Set(item.criteria.map(comparable)) }));
  return criteriaOf(contract).map((text) => {
    const wanted = comparable(text);
    return { text, items: linked.filter(({ criteria }) => criteria.has(wanted)).map(({ item }) => item) };
  });
}
