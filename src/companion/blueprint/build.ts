// `ai blueprint build`: a spec file to its page and its findings.
import { realpathSync } from "node:fs";
import { Failure } from "../../model/failure.js";
import { baseName } from "../../model/paths.js";
import { redactSecrets } from "../../model/redact.js";
import { machineSecrets } from "../../project/machine.js";
import { type Project, readText } from "../../project/project.js";
import { inUtc } from "../../project/utc.js";
import { pathWithin, unlessAbsent } from "../../repo/files.js";
import { readLinked } from "./linked.js";
import { renderBlueprint } from "./page.js";
import { parseBlueprint } from "./parse.js";

/** `spec` is absolute. */
export async function buildBlueprint(project: Project, spec: string) {
  const real = unlessAbsent(() => realpathSync.native(spec));
  const path = real && pathWithin(project.folder, real);
  const source = path ? readText(project.folder, path) : undefined;
  if (!source)
    throw new Failure("usage", `${spec} is not a file in this repository.`, "Write a spec with `ai blueprint init`.");
  const [unreadable] = source.diagnostics;
  if (unreadable) throw new Failure("usage", `${source.path}: ${unreadable.message}`, unreadable.fix);

  const { secrets } = machineSecrets(project.folder);
  const clean = (text: string): string => redactSecrets(text, secrets);
  const blueprint = await inUtc(() => parseBlueprint(source, clean));
  const { linked, findings: warnings } = await readLinked(project, source.path, blueprint);
  const findings = [...blueprint.findings, ...warnings]
    .map((finding) => ({ ...finding, message: clean(finding.message), fix: clean(finding.fix) }))
    .sort((left, right) => left.line - right.line);
  const name = project.config.docs.title ?? project.config.name;
  const stem = baseName(source.path).replace(/(?:\.spec)?\.\w+$/, "");
  return {
    spec: source.path,
    name: `${stem}.blueprint.html`,
    html: renderBlueprint(name && clean(name), { ...blueprint, findings }, linked),
    findings,
  };
}
