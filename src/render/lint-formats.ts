// Findings in the forms that forges read.
import type { Diagnostic } from "../model/diagnostic.js";
import { RULES } from "../model/rules.js";
import { sha256 } from "../parse/source.js";

/** Its file is a path from the top of the git repository. */
type Finding = Omit<Diagnostic, "file"> & { readonly file: string };

const SARIF_MOST_RESULTS = 25_000;
const sentence = ({ message, fix }: Finding): string => `${message} ${fix}`;

/** Distinct for each finding, and the same after lines are added above it. */
function fingerprints(findings: readonly Finding[]): string[] {
  const seen = new Map<string, number>();
  return findings.map(({ code, file, message }) => {
    const hash = sha256(`${code}\0${file}\0${message.replace(/(?<=:|line )\d+\b/g, "")}`).slice(0, 32);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${hash}:${seen.get(hash)}`;
  });
}

/** Workflow commands. The runner decodes only these escapes, so other control characters become spaces. */
function github(findings: readonly Finding[]): string {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent).replace(/\p{Cc}/gu, " ");
  const property = (text: string): string => data(text).replace(/[:,]/g, encodeURIComponent);
  return findings
    .map(
      (one) =>
        `::${one.severity} file=${property(one.file)},line=${one.line},col=${one.column},title=${one.code}::${data(sentence(one))}\n`,
    )
    .join("");
}

function gitlab(findings: readonly Finding[]): object {
  const marks = fingerprints(findings);
  return findings.map((one, at) => ({
    description: sentence(one),
    check_name: one.code,
    fingerprint: marks[at],
    severity: one.severity === "error" ? "major" : "minor",
    location: { path: one.file, lines: { begin: one.line } },
  }));
}

function sarif(findings: readonly Finding[], version: string): object {
  const marks = fingerprints(findings);
  const codes = Object.keys(RULES);
  const rules = Object.entries(RULES).map(([id, { severity, summary, help }]) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: `${summary} ${help}` },
    help: { text: help },
    defaultConfiguration: { level: severity },
  }));
  const results = findings.slice(0, SARIF_MOST_RESULTS).map((one, at) => ({
    ruleId: one.code,
    ruleIndex: codes.indexOf(one.code),
    level: one.severity,
    // In SARIF's plain text, square brackets make a link, and braces a placeholder.
    message: {
      text: sentence(one)
        .replace(/[\\[\]]/g, "\\$&")
        .replace(/[{}]/g, "$&$&"),
    },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: one.file.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
          region: { startLine: one.line, startColumn: one.column, endLine: one.line, endColumn: one.column + 1 },
        },
      },
    ],
    partialFingerprints: { primaryLocationLineHash: marks[at] },
  }));
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "casefile", version, rules } },
        columnKind: "utf16CodeUnits",
        results,
      },
    ],
  };
}

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export const FORGE_FORMATS: Readonly<Record<string, (findings: readonly Finding[], version: string) => string>> = {
  github,
  gitlab: (findings) => json(gitlab(findings)),
  sarif: (findings, version) => json(sarif(findings, version)),
};
