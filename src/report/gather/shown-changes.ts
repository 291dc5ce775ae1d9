// Any list of changes, made fit for a report: renames are paired, odd bytes are named and secrets are marked.

import { compareTexts } from "../../gate/diff.js";
import { blobOf, type Change, type Content, type Shown, type TextContent, textsOf } from "../../model/change.js";
import type { RepoPath } from "../../model/paths.js";
import { findSecrets } from "../../model/redact.js";
import { type FindRepeats, repeatFinder } from "../../model/secrets/repeats.js";
import { mergeSpans, replaceSpans } from "../../model/span.js";
import { hasOddBytes, nameOddBytes } from "../../parse/text-bytes.js";
import { findRenames, type Rename } from "../renames.js";
import { type DiffSecrets, findDiffSecrets } from "./diff-secrets.js";
import { type Marker, newMarker } from "./marks.js";
import { redactDiff } from "./redact-diff.js";

/** What was edited as a file was renamed. Undefined if that is too much to compare. */
function editOf({ from, to }: Rename<Change>): Content | undefined {
  if (blobOf(from.before) === blobOf(to.after)) return compareTexts("", "");
  const edit = compareTexts(textsOf(from.content)?.before, textsOf(to.content)?.after);
  return edit.kind === "text" ? edit : undefined;
}

function withBytesNamed({ before, after, hunks }: TextContent): TextContent {
  return {
    kind: "text",
    before: nameOddBytes(before),
    after: nameOddBytes(after),
    hunks: hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map(nameOddBytes) })),
  };
}

interface Searched {
  readonly compared: Content;
  /** Undefined if there is no text to search. */
  readonly found?: DiffSecrets;
}

function searchContent(read: Content, paths: readonly string[], secrets: readonly string[]): Searched {
  const compared = read.kind === "not-utf8" ? compareTexts(read.before, read.after) : read;
  return compared.kind === "text" ? { compared, found: findDiffSecrets(compared, paths, secrets) } : { compared };
}

function showContent(
  { compared, found }: Searched,
  findRepeats: FindRepeats,
  marker: Marker,
): Pick<Shown<Change>, "content" | "redacted" | "hasOddBytes"> {
  if (compared.kind !== "text" || !found) return { content: compared };
  const { content, hidesLines } = redactDiff(compared, found, findRepeats, marker);
  const extent = found.secretPath === undefined ? "part" : "whole";
  const redacted = hidesLines ? extent : undefined;
  const isOdd = hasOddBytes(compared.before) || hasOddBytes(compared.after);
  return isOdd ? { content: withBytesNamed(content), redacted, hasOddBytes: true } : { content, redacted };
}

function pathAndTexts({ path, content }: Change): string[] {
  const texts = textsOf(content);
  return texts ? [path, texts.before, texts.after] : [path];
}

/** One for each change, in the same order. `secrets` are exact values to take out, and none has a line end. */
export function showChanges<Item extends Change>(changes: readonly Item[], secrets: readonly string[]): Shown<Item>[] {
  const marker = newMarker(changes.flatMap(pathAndTexts));

  const sources = new Map<Item, { from: Item; edit: Content }>();
  const destinations = new Map<Item, Item>();
  for (const rename of findRenames(changes)) {
    const edit = editOf(rename);
    if (!edit) continue;
    sources.set(rename.to, { from: rename.from, edit });
    destinations.set(rename.from, rename.to);
  }

  // Every file is searched before any is shown, since one may use a secret that only another names.
  const files = changes.map((change) => {
    const source = sources.get(change);
    const paths = [change.path, source?.from.path ?? change.path];
    return { change, source, searched: searchContent(source?.edit ?? change.content, paths, secrets) };
  });
  const findRepeats = repeatFinder(files.flatMap(({ searched }) => searched.found?.values ?? []));
  function showPath(path: RepoPath): RepoPath {
    const spans = mergeSpans([...findSecrets(path, secrets), ...findRepeats(path)]);
    return replaceSpans(path, spans, marker) as RepoPath;
  }

  return files.map(({ change, source, searched }) => {
    const destination = destinations.get(change);
    // The old side of a rename is never drawn, so it takes none of the report's numbers.
    const ownMarker = destination ? newMarker([]) : marker;
    return {
      ...change,
      path: showPath(change.path),
      renamedFrom: source && showPath(source.from.path),
      renamedTo: destination && showPath(destination.path),
      ...showContent(searched, findRepeats, ownMarker),
    };
  });
}
