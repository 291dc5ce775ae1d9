// Each amendment in a task's log, with the terms that it added and removed.
import { unique } from "../../../model/plain-data.js";
import { isMapping, type Mapping, toList, toText } from "../../../model/schemas/fields.js";
import type { Task } from "../../../model/task.js";
import { pinsContract } from "../../../parse/pinned-contract.js";
import { parseYaml } from "../../../parse/yaml.js";
import type { ChangedTermView, LoggedAmendmentView } from "../../views/site-tasks.js";

function termsIn(text: string): Map<string, string[]> {
  const { value } = parseYaml(text);
  const terms: Mapping = isMapping(value) ? value : {};
  const wordsOf = (item: unknown): string => toText(item) ?? JSON.stringify(item);
  return new Map(Object.entries(terms).map(([key, items]) => [key, toList(items).map(wordsOf)]));
}

function missingFrom(others: readonly string[] = [], items: readonly string[] = []): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}

function changedTerms(earlierText: string, laterText: string): ChangedTermView[] {
  const earlier = termsIn(earlierText);
  const later = termsIn(laterText);
  const terms = unique([...later.keys(), ...earlier.keys()]).map((key) => ({
    key,
    removed: missingFrom(later.get(key), earlier.get(key)),
    added: missingFrom(earlier.get(key), later.get(key)),
  }));
  return terms.filter(({ removed, added }) => removed.length > 0 || added.length > 0);
}

export function loggedAmendments({ log }: Task): LoggedAmendmentView[] {
  const pinned = log.events.filter(pinsContract);
  return pinned.flatMap((event, index) => {
    if (event.type !== "amended") return [];
    return { reason: event.reason, at: event.at, terms: changedTerms(pinned[index - 1]?.text ?? "", event.text) };
  });
}
