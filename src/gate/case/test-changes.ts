// Which of the old tests that a branch breaks a task must answer for, and what its executor says of them.
import { CHANGES_TESTS_NOTE } from "../../model/proof.js";
import type { Receipt } from "../../model/records.js";

/** Why old tests had to change, if the receipt says. */
export function changesTestsOf(receipt: Receipt | undefined): string | undefined {
  const note = receipt?.notes.find((text) => text.startsWith(CHANGES_TESTS_NOTE));
  return note?.slice(CHANGES_TESTS_NOTE.length).trim() || undefined;
}
