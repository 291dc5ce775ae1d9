// Takes the secrets out of a task's records and its verdict.

import { diffTexts } from "../../gate/diff.js";
import type { Amendment, Verdict } from "../../gate/verdict.js";
import { mapStrings, REDACTED, redactSecrets, SHORTEST_EXACT_SECRET } from "../../model/redact.js";
import { repeatFinder } from "../../model/secrets/repeats.js";
import type { Task } from "../../model/task.js";
import { CONTRACT_FILE } from "../../model/task-folder.js";
import { machineSecrets } from "../../project/machine.js";
import type { ShownAmendment, ShownVerdict } from "../dossier.js";
import { findDiffSecrets } from "./diff-secrets.js";
import { newMarker } from "./marks.js";
import { redactDiff } from "./redact-diff.js";
import { showChanges } from "./shown-changes.js";

export type Clean = (text: string) => string;

const SESSION_FIELD = /(session_id["']?\s*:\s*)(?:"[^"\n]*"|[^\s,}]+)/gi;
/** Hashes, and the words of closed vocabularies, which most of a record's strings are. */
const PLAIN_WORD = /^(?:[a-z]{0,7}|[\da-f]{32}|[\da-f]{64})$/;

/** The values that no report may hold, line by line: the environment's secrets, and these tasks' session ids. */
export function exactSecrets(root: string, tasks: readonly Task[]): string[] {
  const sessions = tasks.flatMap(({ receipts }) => receipts.map(({ sessionId = "" }) => sessionId));
  return [...machineSecrets(root).secrets, ...sessions]
    .flatMap((secret) => secret.split(/\r?\n/))
    .filter((line) => line.length >= SHORTEST_EXACT_SECRET);
}

export function cleanerFor(secrets: readonly string[]): Clean {
  return (text) => (PLAIN_WORD.test(text) && !secrets.includes(text) ? text : redactSecrets(text, secrets));
}

export const cleanRecord = (text: string, clean: Clean): string =>
  clean(text.replace(SESSION_FIELD, `$1"${REDACTED}"`));

function showAmendments(amendments: readonly Amendment[], secrets: readonly string[]): ShownAmendment[] {
  const marker = newMarker(amendments.flatMap(({ before, after }) => [before, after]));
  const searched = amendments.map((whole) => ({ whole, found: findDiffSecrets(whole, [CONTRACT_FILE], secrets) }));
  const findRepeats = repeatFinder(searched.flatMap(({ found }) => found.values));
  return searched.map(({ whole, found }) => {
    const { before, after, ...amendment } = whole;
    const hunks = diffTexts(before, after) ?? [];
    const { content } = redactDiff({ kind: "text", before, after, hunks }, found, findRepeats, marker);
    const cleaned = mapStrings(amendment, cleanerFor(secrets));
    return { ...cleaned, before: content.before, after: content.after, hunks: content.hunks };
  });
}

export function cleanVerdict({ changes, amendments, ...verdict }: Verdict, secrets: readonly string[]): ShownVerdict {
  return {
    ...mapStrings(verdict, cleanerFor(secrets)),
    amendments: showAmendments(amendments, secrets),
    changes: showChanges(changes, secrets),
  };
}
