// What documents and tasks have in common.
import type { Document } from "./document.js";
import { phaseOf } from "./log.js";
import type { Entry } from "./model.js";
import { childPath, type RepoPath } from "./paths.js";
import type { Prose } from "./prose.js";
import { CONTRACT_FILE } from "./task-folder.js";

export const proseOf = (entry: Entry): readonly Prose[] => (entry.kind === "task" ? entry.notes : [entry.prose]);

/** The file that holds the entry's id and relations. */
export const declaringFile = (entry: Entry): RepoPath =>
  entry.kind === "task" ? childPath(entry.path, CONTRACT_FILE) : entry.path;

export const typeOf = (entry: Entry): string | undefined => (entry.kind === "task" ? "task" : entry.type);
export const statusOf = (entry: Entry): string | undefined => (entry.kind === "task" ? phaseOf(entry) : entry.status);

/** What an entry is about, in its author's words. */
export function summaryOf(entry: Entry): string {
  if (entry.kind === "document") return entry.summary ?? entry.prose.excerpt;
  return entry.contract.presentation.purpose ?? entry.contract.input ?? entry.notes[0]?.excerpt ?? "";
}

export const isDecision = ({ type }: Document): boolean => type === "decision" || type === "adr";
