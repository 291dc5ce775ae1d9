// Writes a report where the user asked, and never over a file that is not one.

import { mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Failure } from "../model/failure.js";
import { REPORTS_FOLDER } from "../model/paths.js";
import { isGraphFile, isReport } from "../model/report-stamp.js";
import { nameKey, sameName, slugOf } from "../model/wording.js";
import { sha256 } from "../parse/source.js";
import { listTasks } from "../project/task-list.js";
import { writablePath } from "../repo/files.js";
import { localFolder } from "../repo/local.js";
import { replaceFile } from "../repo/replace-file.js";

/** A file of ours is known by its first bytes. */
const OPENING_BYTES = 1000;

const openingOf = (path: string): string => readFileSync(path).toString("utf8", 0, OPENING_BYTES);

/** What can be written, and how an earlier file of that kind is known from its opening. */
const KINDS = {
  report: { noun: "a report", isOurs: isReport },
  graph: { noun: "a graph of ours", isOurs: isGraphFile },
};

/** `flag` is the one that named the file. */
export function requireReplaceable(path: string, kind: keyof typeof KINDS, flag = "--out"): void {
  const { noun, isOurs } = KINDS[kind];
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new Failure("usage", `${path} is a folder.`, `Name a file with ${flag}.`);
  const holdsSomething = stats?.isFile() && stats.size > 0;
  if (holdsSomething && !isOurs(openingOf(path)))
    throw new Failure(
      "usage",
      `${path} exists, and is not ${noun}.`,
      `Name another file with ${flag}, or remove that one.`,
    );
}

const DIGEST_LENGTH = 8;

/** Features whose names give one slug, as "C++" and "C#" do, must not replace each other's reports. */
export function featureReportName(root: string, feature: string): string {
  const slug = slugOf(feature, "-");
  const features = listTasks(root).flatMap((task) => task.feature ?? []);
  const clashes = features.some((other) => slugOf(other, "-") === slug && !sameName(other, feature));
  return clashes ? `feature-${slug}-${sha256(nameKey(feature)).slice(0, DIGEST_LENGTH)}` : `feature-${slug}`;
}

/** `out` is absolute. Without it, the report goes to the plane's reports folder as `name`. Gives the path. */
export function writeReport(
  root: string,
  out: string | undefined,
  name: string,
  content: string,
  kind: keyof typeof KINDS = "report",
): string {
  const path = out ?? writablePath(localFolder(root, REPORTS_FOLDER), name);
  if (out) requireReplaceable(out, kind);
  const stats = statSync(path, { throwIfNoEntry: false });
  // A device or pipe is written to, not replaced.
  if (stats && !stats.isFile()) writeFileSync(path, content);
  else if (stats) replaceFile(realpathSync(path), content, { like: stats });
  else {
    mkdirSync(dirname(path), { recursive: true });
    replaceFile(path, content);
  }
  return path;
}
