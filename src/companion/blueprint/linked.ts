// Resolves a blueprint's links and reads its pictures. Only a file that git would list is ever embedded.
import { classifyUrl } from "../../markdown/urls.js";
import { LIMITS } from "../../model/limits.js";
import { isPicture, type RepoPath, resolvePath } from "../../model/paths.js";
import type { Link, LinkTarget, Prose } from "../../model/prose.js";
import { listedReader } from "../../project/linked-files.js";
import type { Project } from "../../project/project.js";
import { listAmong } from "../../repo/listing.js";
import { candidatePaths, splitUrl } from "../../validate/link-paths.js";
import type { BlueprintFinding } from "./blocks.js";
import type { Linked } from "./page.js";
import type { Blueprint } from "./parse.js";
import type { SpecPiece } from "./pieces.js";

const PNG_START = Buffer.from("89504e470d0a1a0a", "hex");
const UNREAD = "is missing, ignored by git or outside the repository";
const NOT_PNG = "is not a PNG file";

function resolveLink(all: readonly Prose[], prose: Prose, link: Link): LinkTarget {
  const elsewhere: LinkTarget = { kind: "unavailable", broken: false, reason: "Not in this blueprint" };
  if (link.kind === "wiki") return elsewhere;
  if (classifyUrl(link.url) !== "local") return { kind: "remote", url: link.url };
  const { written, fragment } = splitUrl(link.url);
  const [path] = written ? candidatePaths(prose.path, written) : [prose.path];
  if (path === undefined) return elsewhere;
  if (isPicture(path) && link.kind !== "link") return { kind: "picture", path };
  if (path !== prose.path) return { kind: "file", path, fragment };
  const holder = [prose, ...all].find(({ anchors }) => anchors.includes(fragment));
  return holder ? { kind: "entry", path, anchor: holder.anchorPrefix + fragment } : { kind: "file", path, fragment };
}

const evidencePath = (written: string): RepoPath | undefined =>
  /^[/~]|^\w+:|[\\\0]|(?:^|\/)\.\.\//.test(written) ? undefined : resolvePath("", written);

function problemWith(bytes: Buffer | undefined): string | undefined {
  if (!bytes) return UNREAD;
  return bytes.length > LIMITS.embeddedPictureBytes ? "is too large to embed" : undefined;
}

/** The picture's bytes, or why it is not shown. */
function readEvidence(written: string, pictures: Linked["pictures"]): Buffer | string {
  const path = evidencePath(written);
  if (path === undefined) return "is not a plain path from the repository's root";
  if (!/\.png$/i.test(path)) return NOT_PNG;
  const bytes = pictures.get(path);
  if (!bytes) return UNREAD;
  if (!bytes.subarray(0, PNG_START.length).equals(PNG_START)) return NOT_PNG;
  return problemWith(bytes) ?? bytes;
}

async function readPictures(project: Project, paths: readonly RepoPath[]): Promise<Map<RepoPath, Buffer>> {
  const read = listedReader(project.folder, await listAmong(project, paths));
  const pictures = new Map<RepoPath, Buffer>();
  for (const path of new Set(paths)) {
    const bytes = read(path);
    if (bytes) pictures.set(path, bytes);
  }
  return pictures;
}

/** A warning for each picture that is not shown, whether a record names it as evidence or the prose embeds it. */
function pictureWarnings(file: RepoPath, named: readonly SpecPiece[], linked: Linked): BlueprintFinding[] {
  const findings: BlueprintFinding[] = [];
  function warn(line: number, written: string, problem: string): void {
    const message = `The picture ${written} ${problem}.`;
    const fix = "Name a picture that is in the repository.";
    findings.push({ code: "blueprint-picture", severity: "warning", file, line, column: 1, message, fix });
  }
  for (const { text, line } of named) {
    const found = linked.evidence.get(text);
    if (typeof found === "string") warn(line, text, found);
  }
  for (const [{ links }, targets] of linked.targets) {
    for (const [at, { kind, line, url }] of links.entries()) {
      const target = targets[at];
      if (kind !== "image" || target?.kind === "remote") continue;
      const problem = problemWith(target?.kind === "picture" ? linked.pictures.get(target.path) : undefined);
      if (problem) warn(line, url, problem);
    }
  }
  return findings;
}

export async function readLinked(project: Project, file: RepoPath, { proses, sections }: Blueprint) {
  const targets = new Map(proses.map((prose) => [prose, prose.links.map((link) => resolveLink(proses, prose, link))]));
  const cards = sections.flatMap(({ blocks }) => blocks).flatMap((block) => ("cards" in block ? block.cards : []));
  const named = cards.flatMap((card) => card.evidence);
  const inProse = [...targets.values()].flat().filter((target) => target.kind === "picture");
  const inCards = named.flatMap(({ text }) => evidencePath(text) ?? []).filter(isPicture);
  const pictures = await readPictures(project, [...inProse.map(({ path }) => path), ...inCards]);
  const evidence = new Map(named.map(({ text }) => [text, readEvidence(text, pictures)]));
  const linked: Linked = { targets, pictures, evidence };
  return { linked, findings: pictureWarnings(file, named, linked) };
}
