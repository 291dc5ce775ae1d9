// Any list of changes, made fit for a report: renames are paired, odd bytes are named and secrets are marked.
import { blobOf, type Change, type Content, type Shown, type TextContent, textsOf } from "../../model/change.js";
import type { RepoPath } from "../../model/paths.js";
import { findSecrets } from "../../model/redact.js";
import { isSecretFile } from "../../model/secrets/files.js";
import { replaceSpans } from "../../model/secrets/span.js";
import { compareTexts } from "../../parse/diff.js";
import { findRenames, type Rename } from "../../parse/renames.js";
import { hasOddBytes, nameOddBytes } from "../../parse/text-bytes.js";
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

function showContent(
  read: Content,
  oldPath: string,
  path: string,
  secrets: readonly string[],
  marker: Marker,
): Pick<Shown<Change>, "content" | "redacted" | "hasOddBytes"> {
  const compared = read.kind === "not-utf8" ? compareTexts(read.before, read.after) : read;
  if (compared.kind !== "text") return { content: compared };
  const secretPath = [path, oldPath].find(isSecretFile);
  const { content, hidesLines } = redactDiff(compared, { oldPath, path, secretPath, secrets, marker });
  const extent = secretPath === undefined ? "part" : "whole";
  const redacted = hidesLines ? extent : undefined;
  const isOdd = hasOddBytes(compared.before) || hasOddBytes(compared.after);
  return isOdd ? { content: withBytesNamed(content), redacted, hasOddBytes: true } : { content, redacted };
}

/** One for each change, in the same order. `secrets` are exact values to take out, and none has a line end. */
export function showChanges<Item extends Change>(changes: readonly Item[], secrets: readonly string[]): Shown<Item>[] {
  const marker = newMarker(
    changes.flatMap(({ path, content }) => {
      const texts = textsOf(content);
      return texts ? [path, texts.before, texts.after] : [path];
    }),
  );
  const showPath = (path: RepoPath) => replaceSpans(path, findSecrets(path, secrets), marker) as RepoPath;

  const sources = new Map<Item, { from: Item; edit: Content }>();
  const destinations = new Map<Item, Item>();
  for (const rename of findRenames(changes)) {
    const edit = editOf(rename);
    if (!edit) continue;
    sources.set(rename.to, { from: rename.from, edit });
    destinations.set(rename.from, rename.to);
  }

  return changes.map((change) => {
    const source = sources.get(change);
    const destination = destinations.get(change);
    // The old side of a rename is never drawn, so it takes none of the report's numbers.
    const ownMarker = destination ? newMarker([]) : marker;
    const oldPath = source?.from.path ?? change.path;
    return {
      ...change,
      path: showPath(change.path),
      renamedFrom: source && showPath(oldPath),
      renamedTo: destination && showPath(destination.path),
      ...showContent(source?.edit ?? change.content, oldPath, change.path, secrets, ownMarker),
    };
  });
}
