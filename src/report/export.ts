// `docs export`: a report in any format, stamped so that it can be held against the repository later.
import { branchVerdictAsJson, checkAsJson } from "../gate/verdict-json.js";
import { Failure } from "../model/failure.js";
import {
  REPORT_FORMATS,
  REPORT_VERSION,
  type ReportFormat,
  type Selection,
  STAMP_PATTERN,
  STAMPED_FACTS,
  type Stamp,
  UNSEALED,
  writeStamp,
} from "../model/report-stamp.js";
import { isMapping } from "../model/schemas/fields.js";
import { sha256 } from "../parse/source.js";
import type { Project } from "../project/project.js";
import { packageVersion } from "../repo/package-files.js";
import type { Dossier, TaskDossier } from "./dossier.js";
import { gather } from "./gather/select.js";

const RENDERERS: Readonly<Record<ReportFormat, () => Promise<(dossier: Dossier, stamp: string) => string>>> = {
  html: async () => (await import("./draw/html.js")).renderHtmlReport,
  md: async () => (await import("./draw/markdown.js")).renderMarkdownReport,
  json: async () => (await import("./draw/json.js")).renderJsonReport,
};

const digest = (value: unknown): string => sha256(JSON.stringify(value)).slice(0, 16);
/** Line ends may have been converted on the way. */
const sealOf = (unsealed: string): string => digest(unsealed.replaceAll("\r\n", "\n").trimEnd());

function stampOf({ tasks, branch, rest, kind }: Dossier, selection: Selection, format: ReportFormat): Stamp {
  const of = (part: (dossier: TaskDossier) => unknown): string => digest(tasks.map(part));
  const setting = of(({ verdict, bookkeeping, dependencies, ignoredFiles }) => [
    packageVersion(),
    verdict?.kind,
    verdict?.target,
    verdict?.base,
    verdict?.head,
    verdict?.uncommitted,
    verdict?.committed,
    verdict?.mergedWith,
    verdict?.checks.map(checkAsJson),
    bookkeeping,
    dependencies,
    ignoredFiles,
  ]);
  const otherChanges = rest?.groups.flatMap(({ changes }) => changes) ?? [];
  return {
    version: REPORT_VERSION,
    format,
    ...selection,
    task: kind === "task" ? tasks[0]?.task.id : undefined,
    code: digest([
      tasks.map(({ verdict }) => verdict?.binding.diff),
      otherChanges.map(({ path, digest }) => [path, digest]),
    ]),
    contract: of(({ task, verdict }) => [task.contract.hash, verdict?.binding.contract]),
    records: of(({ task, sources, evidenceFiles }) => [
      task.state,
      task.log.events.at(-1)?.hash,
      sources,
      task.notes.map(({ html }) => html),
      [...evidenceFiles.values()].map(({ hashes }) => hashes[0]),
    ]),
    verdict: digest([
      (branch?.checks ?? []).map(({ passed }) => passed),
      tasks.map(({ verdict }) => [verdict?.risk, verdict?.checks.map(({ id, passed }) => [id, passed])]),
    ]),
    setting: digest([setting, branch && branchVerdictAsJson(branch), rest?.tasks, rest?.bookkeeping]),
  };
}

export async function exportReport(
  project: Project,
  selection: Selection,
  format: ReportFormat,
): Promise<{ dossier: Dossier; stamp: Stamp; content: string }> {
  const dossier = await gather(project, selection);
  const stamp = stampOf(dossier, selection, format);
  const unsealed = (await RENDERERS[format]())(dossier, writeStamp(stamp));
  return {
    dossier,
    stamp,
    content: unsealed.replace(STAMP_PATTERN, (whole) => whole.replace(UNSEALED, sealOf(unsealed))),
  };
}

function readStamp(content: string): { stamp: Stamp; seal: string } {
  const [, seal = "", encoded = ""] = STAMP_PATTERN.exec(content) ?? [];
  let stamp: unknown;
  try {
    stamp = JSON.parse(Buffer.from(encoded, "base64url").toString());
  } catch {
    // Reported below.
  }
  if (isMapping(stamp) && Number(stamp.version) > REPORT_VERSION)
    throw new Failure(
      "usage",
      `The report has version ${stamp.version}, and this release reads version ${REPORT_VERSION}.`,
      "Upgrade casefile.",
    );
  const sound =
    isMapping(stamp) &&
    REPORT_FORMATS.some((format) => format === stamp.format) &&
    [stamp.task, stamp.feature, stamp.base].every((name) => name === undefined || typeof name === "string");
  if (!sound) throw new Failure("usage", "The file is not a report of `docs export`.");
  return { stamp: stamp as Stamp, seal };
}

/** How a report differs from the repository; nothing if it still matches. Committing the same work is no difference. */
export async function checkReport(project: Project, content: string): Promise<string[]> {
  const { stamp, seal } = readStamp(content);
  const edited = "The file has been edited since it was exported.";
  const unseal = (text: string): string =>
    text.replace(STAMP_PATTERN, (whole, mark: string) => whole.replace(mark, UNSEALED));
  if (sealOf(unseal(content)) !== seal) return [edited];
  const { task, feature, base } = stamp;
  const now = await exportReport(project, { task, feature, base }, stamp.format).catch((error) =>
    error instanceof Failure ? error : Promise.reject(error),
  );
  if (now instanceof Failure) return [now.message];
  const differences = STAMPED_FACTS.filter((fact) => stamp[fact] !== now.stamp[fact]).map(
    (fact) => `The ${fact} ${fact === "records" ? "have" : "has"} changed.`,
  );
  // Anyone can make a new seal. Where nothing else could differ, the bytes themselves are compared.
  const sameSetting = differences.length === 0 && stamp.setting === now.stamp.setting;
  return sameSetting && sealOf(unseal(now.content)) !== seal
    ? ["Its content is not what the repository gives now."]
    : differences;
}
