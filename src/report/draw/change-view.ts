// The change as the HTML report shows it: each file's diff, with the findings at their lines.

import { findingAnchor } from "../../model/anchors.js";
import type { Hunk } from "../../model/change.js";
import { groupBy } from "../../model/collections.js";
import { LIMITS } from "../../model/limits.js";
import { baseName } from "../../model/paths.js";
import { describeVerification } from "../../model/verification-wording.js";
import { count } from "../../model/wording.js";
import { receiptName } from "../../render/task/review-view.js";
import { trackFindings } from "../../validate/findings.js";
import type { TaskDossier } from "../dossier.js";
import { changeFacts, type FileFacts, isStray, noChangeReason, PERMISSION_NAMES } from "./change-facts.js";
import { diffLines } from "./diff-lines.js";

type Pin = ReturnType<typeof pinFindings>[number];
/** Lines, and the findings that follow the last of them. */
type Block = { html: string; pins: Pin[] };

/** Past this many files, each starts folded. */
const MOST_UNFOLDED = 40;
const LOCATION = /^(?:(?:path|file): )?(?:\.\/)?(.+?)(?:(?::|#L|, line: )(\d+)\b.*)?$/;

function pinFindings({ task, verdict }: TaskDossier) {
  return trackFindings(task).flatMap((finding) =>
    finding.locations.map((location) => {
      const [, path = "", line] = LOCATION.exec(location) ?? [];
      // An earlier round's line numbers are those of the code as it then was.
      const current = verdict?.current.includes(finding.receipt.hash) ?? false;
      return {
        ...finding,
        path,
        line: line ? Number(line) : undefined,
        current,
        anchor: findingAnchor(finding.id),
        source: receiptName(finding.receipt),
      };
    }),
  );
}

function blocksOf(hunks: readonly Hunk[], language: string, pins: Set<Pin>): Block[] {
  const byLine = groupBy(
    [...pins].filter(({ current, line }) => current && line),
    ({ line }) => line,
  );
  const blocks: Block[] = [{ html: "", pins: [] }];
  hunks.forEach((hunk, index) => {
    const lines = [
      ...(index > 0 ? [{ html: '<span class="skip">⋯\n</span>', number: undefined }] : []),
      ...diffLines(hunk, language),
    ];
    for (const { html, number } of lines) {
      const block = blocks.at(-1) as Block;
      block.html += html;
      block.pins = byLine.get(number) ?? [];
      for (const pin of block.pins) pins.delete(pin);
      if (block.pins.length > 0) blocks.push({ html: "", pins: [] });
    }
  });
  return blocks.filter(({ html }) => html);
}

/** The first lines of a diff that fit in `room` lines and the limit on characters. */
function clip(hunks: readonly Hunk[], room: number): Hunk[] {
  let [linesLeft, charactersLeft] = [room, LIMITS.shownDiffCharacters];
  return hunks
    .map((hunk) => ({
      ...hunk,
      lines: hunk.lines.filter((line) => {
        charactersLeft -= line.length;
        return linesLeft-- > 0 && charactersLeft > 0;
      }),
    }))
    .filter(({ lines }) => lines.length > 0);
}

const lengthOf = (hunks: readonly Hunk[]): number => hunks.reduce((sum, { lines }) => sum + lines.length, 0);

/** Any list of changed files, as the template `report/files` draws it. */
export function filesView(facts: readonly FileFacts[], findings: readonly Pin[] = []) {
  const pinsByPath = groupBy(findings, ({ path }) => path);
  let room: number = LIMITS.shownReportLines;
  const files = facts.map(({ hunks, ...file }) => {
    const shown = clip(
      hunks,
      Math.min(room, file.role === "lockfile" ? LIMITS.shownLockfileLines : LIMITS.shownFileLines),
    );
    room -= lengthOf(shown);
    const hidden = lengthOf(hunks) - lengthOf(shown);
    const pins = new Set(pinsByPath.get(file.path));
    // A finding on the old path of a rename has no line in the new file.
    const onOldPath = (file.rename && pinsByPath.get(file.rename.from)) ?? [];
    for (const pin of onOldPath) pins.add({ ...pin, current: false });
    const stray = isStray(file.permission);
    const open =
      stray ||
      pins.size > 0 ||
      (file.role !== "lockfile" && file.status !== "deleted" && facts.length <= MOST_UNFOLDED);
    const blocks = blocksOf(shown, baseName(file.path).split(".").at(-1) ?? "", pins);
    const clipped =
      hidden > 0
        ? `The diff is too large to show whole: ${count(hidden, "more line is", "more lines are")} left out.`
        : undefined;
    return {
      ...file,
      stray,
      open,
      blocks,
      clipped,
      looseFindings: [...pins],
      permissionName: file.permission && PERMISSION_NAMES[file.permission],
    };
  });
  const total = (side: "added" | "removed"): number => facts.reduce((sum, file) => sum + file[side], 0);
  const withRole = (role: string): string[] => facts.filter((file) => file.role === role).map(({ path }) => path);
  return {
    files,
    added: total("added"),
    removed: total("removed"),
    tests: withRole("test"),
    scripts: withRole("test script"),
  };
}

export function changeView(dossier: TaskDossier) {
  return {
    ...filesView(changeFacts(dossier), pinFindings(dossier)),
    packages: dossier.verdict?.verification && describeVerification(dossier.verdict.verification),
    bookkeeping: dossier.bookkeeping,
    empty: noChangeReason(dossier),
  };
}

export function amendmentViews({ verdict }: TaskDossier) {
  return (verdict?.amendments ?? []).map(({ hunks, ...amendment }) => ({
    ...amendment,
    blocks: blocksOf(hunks, "yaml", new Set()),
  }));
}
