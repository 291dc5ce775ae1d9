// What needs a look and is worth spelling out: findings that were not resolved, and documents that may be out of date.
import { count, listSome, sentenceCase, shorten } from "../../model/wording.js";
import type { LookView } from "../../render/views/report.js";
import { reasonOf, type TrackedFinding, trackFindings } from "../../validate/findings.js";
import type { Dossier, TaskDossier } from "../dossier.js";
import { keyFacts } from "./key-facts.js";

export type Look = LookView;

/** The outcomes that leave a finding standing, with what such a finding is called. */
export const UNSETTLED = new Map([
  ["accepted-risk", "accepted risk"],
  ["open", "open finding"],
  ["deferred", "deferred finding"],
  ["transferred", "transferred finding"],
]);

const LONGEST_TEXT = 240;
const MOST_DOCUMENTS = 3;

const isBlocking = ({ outcome, blocking }: TrackedFinding): boolean => outcome === "open" && blocking;

function whatBecameOf(finding: TrackedFinding): string | undefined {
  const { outcome, owner, targetTask } = finding;
  const reason = outcome === "accepted-risk" ? reasonOf(finding) : undefined;
  const sentences: string[] = [];
  if (reason) sentences.push(`Reason: ${shorten(reason, LONGEST_TEXT).replace(/(?<![.!?…])$/, ".")}`);
  if (targetTask) sentences.push(`Moved to ${targetTask}.`);
  if (owner) sentences.push(`Owner: ${owner}.`);
  return sentences.join(" ") || undefined;
}

function findingLook(finding: TrackedFinding, noun: string): Look {
  return {
    tone: isBlocking(finding) ? "bad" : "warn",
    label: isBlocking(finding) ? "Blocking finding" : sentenceCase(noun),
    anchor: finding.anchor,
    text: shorten(finding.summary, LONGEST_TEXT),
    note: whatBecameOf(finding),
  };
}

/** A check that fails as stale already says this. */
function stalenessLooks(dossier: TaskDossier): Look[] {
  if (dossier.verdict?.checks.some(({ passed, label }) => !passed && label === "stale")) return [];
  const stale = keyFacts(dossier).find(({ name, label }) => name === "Changed since" && label === "stale");
  if (!stale) return [];
  return [{ tone: "warn", label: "Changed", anchor: "facts", text: `${stale.value}, ${stale.note}.`, note: undefined }];
}

export function taskLooks(dossier: TaskDossier): Look[] {
  const findings = trackFindings(dossier.task);
  const ofFindings = [...UNSETTLED].flatMap(([wanted, noun]) =>
    findings.filter(({ outcome }) => outcome === wanted).map((finding) => findingLook(finding, noun)),
  );
  return [...stalenessLooks(dossier), ...ofFindings];
}

export function documentLooks({ docsToCheck }: Dossier): Look[] {
  const unchanged = { tone: "plain", anchor: undefined, note: undefined } as const;
  const looks: Look[] = docsToCheck.slice(0, MOST_DOCUMENTS).map(({ path, because, files }) => {
    const relation = because === "links" ? "links to" : "applies to";
    return { ...unchanged, label: "Unchanged document", text: `${path} ${relation} ${listSome(files, 3)}.` };
  });
  const others = docsToCheck.slice(MOST_DOCUMENTS).map(({ path }) => path);
  if (others.length === 0) return looks;
  return [...looks, { ...unchanged, label: count(others.length, "more document"), text: `${listSome(others, 10)}.` }];
}
