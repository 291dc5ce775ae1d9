// The change as the HTML report shows it: each file's diff, with the findings at their lines.
import type { Hunk } from "../../model/change.js";
import { describeVerification } from "../../model/event-wording.js";
import { LIMITS } from "../../model/limits.js";
import { baseName } from "../../model/paths.js";
import { groupBy } from "../../model/plain-data.js";
import type { Coverage } from "../../model/proof.js";
import { sentenceCase } from "../../model/wording.js";
import { badge, type Tone } from "../../render/badges.js";
import { receiptName } from "../../render/task/review-view.js";
import type { Html } from "../../render/views/parts.js";
import type {
  AmendmentView,
  BookkeepingView,
  ChangeView,
  DiffBlockView,
  FileView,
  PinView,
} from "../../render/views/report.js";
import { type TrackedFinding, trackFindings } from "../../validate/findings.js";
import type { ShownAmendment, TaskDossier } from "../dossier.js";
import {
  changeFacts,
  describeSize,
  type FileFacts,
  isDisallowed,
  noChangeReason,
  PERMISSION_NAMES,
} from "./change-facts.js";
import { diffLines } from "./diff-lines.js";
import { describeFileCoverage, untestedRemarks } from "./file-coverage.js";

/** A finding at one of its locations. */
interface Pin extends PinView {
  readonly path: string;
}

/** Past this many files, each starts folded. */
const MOST_UNFOLDED = 40;
const MOST_BOOKKEEPING_PATHS = 100;
/** A path and perhaps a line, as in `src/a.ts:12`, `./src/a.ts#L12` or `path: src/a.ts, line: 12`. */
const LOCATION = /^(?:(?:path|file): )?(?:\.\/)?(.+?)(?:(?::|#L|, line: )(\d+)\b.*)?$/;
const BETWEEN_HUNKS = '<span class="skip">⋯\n</span>';

function pinTone({ outcome, blocking }: TrackedFinding): Tone {
  if (outcome === "open" && blocking) return "bad";
  return outcome === "resolved" ? "plain" : "warn";
}

function pinFindings({ task, verdict }: TaskDossier): Pin[] {
  return trackFindings(task).flatMap((finding) =>
    finding.locations.map((location) => {
      const [, path = "", line] = LOCATION.exec(location) ?? [];
      return {
        path,
        line: line ? Number(line) : undefined,
        isCurrent: verdict?.current.includes(finding.receipt.hash) ?? false,
        anchor: finding.anchor,
        tone: pinTone(finding),
        outcome: finding.outcome,
        source: receiptName(finding.receipt),
        blocking: finding.blocking,
        summary: finding.summary,
      };
    }),
  );
}

/** The diff as HTML, cut after each line that has a finding. */
function diffBlocks(
  hunks: readonly Hunk[],
  language: string,
  pins: readonly PinView[],
  missed: readonly number[] = [],
): DiffBlockView[] {
  const untested = new Set(missed);
  const placeable = pins.filter(({ isCurrent, line }) => isCurrent && line);
  const pinsByLine = groupBy(placeable, ({ line }) => line);
  const blocks: DiffBlockView[] = [];
  let html = "";
  for (const [index, hunk] of hunks.entries()) {
    if (index > 0) html += BETWEEN_HUNKS;
    for (const line of diffLines(hunk, language, untested)) {
      html += line.html;
      const pinsHere = pinsByLine.get(line.number);
      if (!pinsHere) continue;
      blocks.push({ html, pins: pinsHere });
      html = "";
    }
  }
  if (html) blocks.push({ html, pins: [] });
  return blocks;
}

/** The first lines of a diff that fit in `mostLines` and the limit on characters. */
function clip(hunks: readonly Hunk[], mostLines: number): Hunk[] {
  let linesLeft = mostLines;
  let charactersLeft: number = LIMITS.shownDiffCharacters;
  const clipped: Hunk[] = [];
  for (const hunk of hunks) {
    const lines: string[] = [];
    for (const line of hunk.lines) {
      linesLeft -= 1;
      charactersLeft -= line.length;
      if (linesLeft < 0 || charactersLeft <= 0) break;
      lines.push(line);
    }
    if (lines.length > 0) clipped.push({ ...hunk, lines });
  }
  return clipped;
}

const countLines = (hunks: readonly Hunk[]): number => hunks.reduce((sum, { lines }) => sum + lines.length, 0);

function tagsOf({ role, status, redacted }: FileFacts): string[] {
  const tags: string[] = [];
  if (role) tags.push(role);
  if (status === "added" || status === "deleted" || status === "renamed") tags.push(status);
  if (redacted) tags.push("redacted");
  return tags;
}

function permissionBadge({ permission }: FileFacts): Html {
  if (!permission) return "";
  return badge(permission, isDisallowed(permission) ? "bad" : "good", PERMISSION_NAMES[permission]);
}

function coverageBadge({ coverage }: FileFacts): Html {
  const words = describeFileCoverage(coverage);
  if (!words) return "";
  return badge("coverage", coverage?.missed.length ? "warn" : "plain", words);
}

function fileView(file: FileFacts, shown: readonly Hunk[], pins: readonly Pin[], isOneOfFew: boolean): FileView {
  const language = baseName(file.path).split(".").at(-1) ?? "";
  const blocks = diffBlocks(shown, language, pins, file.coverage?.missed);
  const placed = new Set(blocks.flatMap((block) => block.pins));
  const disallowed = isDisallowed(file.permission);
  const isMinor = file.role === "lockfile";
  const isWorthReading = !isMinor && file.status !== "deleted";
  return {
    path: file.path,
    oldPath: file.rename?.from,
    tone: disallowed ? "bad" : "plain",
    isMinor,
    open: disallowed || pins.length > 0 || (isWorthReading && isOneOfFew),
    tags: tagsOf(file),
    added: file.added,
    removed: file.removed,
    permissionBadge: permissionBadge(file),
    coverageBadge: coverageBadge(file),
    remarks: [...file.remarks, ...untestedRemarks(file.coverage)],
    pinsWithoutLine: pins.filter((pin) => !placed.has(pin)),
    blocks,
    omittedLines: countLines(file.hunks) - countLines(shown),
  };
}

/** Any list of changed files. They share the report's limit on lines. */
export function fileViews(files: readonly FileFacts[], allPins: readonly Pin[] = []): FileView[] {
  const pinsByPath = groupBy(allPins, ({ path }) => path);
  const pinsOn = (path: string): Pin[] => pinsByPath.get(path) ?? [];
  let linesLeft: number = LIMITS.shownReportLines;
  return files.map((file) => {
    const mostLines = file.role === "lockfile" ? LIMITS.shownLockfileLines : LIMITS.shownFileLines;
    const shown = clip(file.hunks, Math.min(linesLeft, mostLines));
    linesLeft -= countLines(shown);
    // A finding on the old path of a rename has no line in the new file.
    const onOldPath = file.rename ? pinsOn(file.rename.from).map((pin) => ({ ...pin, isCurrent: false })) : [];
    return fileView(file, shown, [...pinsOn(file.path), ...onOldPath], files.length <= MOST_UNFOLDED);
  });
}

export function bookkeepingView(all: readonly string[]): BookkeepingView {
  const paths = all.slice(0, MOST_BOOKKEEPING_PATHS);
  return { paths, total: all.length, omitted: all.length - paths.length };
}

export function changeView(dossier: TaskDossier, coverage: Coverage | undefined): ChangeView {
  const files = changeFacts(dossier, coverage);
  const verification = dossier.verdict?.verification;
  return {
    ...filesView(files, pinFindings(dossier)),
    whyEmpty: noChangeReason(dossier),
    packages: verification && describeVerification(verification),
    bookkeeping: bookkeepingView(dossier.bookkeeping),
  };
}

/** The section for any list of files. A task adds what only it knows. */
export function filesView(files: readonly FileFacts[], pins: readonly Pin[] = []): ChangeView {
  return {
    title: "The change",
    size: describeSize(files),
    files: fileViews(files, pins),
    whyEmpty: "No file has changed.",
    packages: undefined,
    scripts: files.filter(({ role }) => role === "test script").map(({ path }) => path),
    bookkeeping: bookkeepingView([]),
  };
}

function amendmentView({ reason, at, loosens, hunks }: ShownAmendment): AmendmentView {
  const tone = loosens.length > 0 ? "warn" : "plain";
  const effect = loosens.length > 0 ? sentenceCase(loosens.join(", ")) : "Asks only more";
  return { reason, at, tone, badge: badge("amendment", tone, effect), blocks: diffBlocks(hunks, "yaml", []) };
}

export function amendmentViews({ verdict }: TaskDossier): AmendmentView[] {
  return verdict?.amendments.map(amendmentView) ?? [];
}
