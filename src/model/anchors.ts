// Ids within a task's page that links and search results lead to.
import { MARKDOWN_EXTENSION } from "./paths.js";
import { unique } from "./plain-data.js";
import type { Prose } from "./prose.js";
import type { Receipt } from "./records.js";

const plain = (name: string): string => name.replace(/[^\p{L}\p{N}_-]+/gu, "-");

/** Of names that would share an anchor, as "C++" and "C#" would, each after the first gets a number. */
function anchorsAmong(names: readonly string[], anchorOf: (name: string) => string): (name: string) => string {
  const uses = new Map<string, number>();
  const anchors = new Map<string, string>();
  for (const name of unique(names)) {
    const wanted = anchorOf(name);
    const use = (uses.get(wanted) ?? 0) + 1;
    uses.set(wanted, use);
    anchors.set(name, use === 1 ? wanted : `${wanted}~${use}`);
  }
  return (name) => anchors.get(name) ?? anchorOf(name);
}

export function findingAnchors(receipts: readonly Receipt[]): (id: string) => string {
  const ids = receipts.flatMap(({ findings }) => findings.map(({ id }) => id));
  return anchorsAmong(ids, (id) => `finding-${plain(id)}`);
}

export function evidenceAnchors(ids: readonly string[]): (id: string) => string {
  return anchorsAmong(ids, (id) => `evidence-${plain(id)}`);
}

export function noteAnchors(files: readonly string[]): (file: string) => string {
  return anchorsAmong(files, (file) => `note-${plain(file.replace(MARKDOWN_EXTENSION, "").toLowerCase())}`);
}

/** The anchors of a note's headings start with the note's own, and then this. */
export const AFTER_NOTE_ANCHOR = "--";

export const noteAnchor = ({ anchorPrefix }: Prose): string => anchorPrefix.slice(0, -AFTER_NOTE_ANCHOR.length);
