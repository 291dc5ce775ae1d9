// Formats the machine as text, and the results and verdicts as Markdown tables.
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { median, ratioTo, type Unit } from "./figures.js";
import type { Result } from "./measure.js";
import { at } from "./plane/random.js";
import type { Verdict } from "./targets.js";

export function describeMachine(): string {
  return [
    cpus()[0]?.model.trim() ?? "unknown processor",
    `${availableParallelism()} cores`,
    `${(totalmem() / 2 ** 30).toFixed(1)} GiB`,
    `${process.platform} ${process.arch}`,
    `load ${at(loadavg(), 0).toFixed(1)}`,
    `Node ${process.versions.node}`,
  ].join(", ");
}

function formatFigure(figure: number | undefined, unit: Unit): string {
  if (figure === undefined) return "";
  if (unit === "ratio") return `${figure.toFixed(2)} ×`;
  return figure < 1e6 ? `${Math.round(figure / 1e3)} KB` : `${(figure / 1e6).toFixed(1)} MB`;
}

/** A column with nothing in it is left out. */
function formatTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const columns = [...header.keys()].filter((column) => rows.some((cells) => cells[column]));
  const widths = header.map((title, column) =>
    Math.max(title.length, ...rows.map((cells) => cells[column]?.length ?? 0)),
  );
  function line(cells: readonly string[]): string {
    const padded = columns.map((column) => (cells[column] ?? "").padEnd(at(widths, column)));
    return `| ${padded.join(" | ")} |`;
  }
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}

function resultRow(result: Result, results: readonly Result[]): string[] {
  const { subject, samples, bytes, peak, failure } = result;
  if (failure) return [subject.name, "failed"];
  const ratio = ratioTo(subject.baseline, result, results);
  const shareOfOneCore = ratioTo(subject.speedUpOver, result, results);
  return [
    subject.name,
    `${Math.round(median(samples))} ms`,
    `${Math.round(Math.min(...samples))}–${Math.round(Math.max(...samples))}`,
    (ratio && subject.baseline) || "",
    formatFigure(ratio, "ratio"),
    formatFigure(shareOfOneCore && 1 / shareOfOneCore, "ratio"),
    formatFigure(peak, "bytes"),
    formatFigure(bytes, "bytes"),
  ];
}

export function formatResults(results: readonly Result[]): string {
  const header = ["Case", "Median", "Range", "Baseline", "Ratio", "Speed-up", "Memory", "Output"];
  const rows = results.map((result) => resultRow(result, results));
  const failed = results.filter(({ failure }) => failure);
  const failures = failed.map(({ subject, failure }) => `\n${subject.name}: ${failure}`);
  return [formatTable(header, rows), ...failures].join("\n");
}

function verdictRow({ input, name, measure, figure, most, hasFailed }: Verdict): string[] {
  const isMet = figure !== undefined && figure <= most;
  const outcome = isMet ? "met" : "MISSED";
  const missing = hasFailed ? "FAILED" : "not measured";
  const limit = `≤ ${formatFigure(most, measure.unit)}`;
  return [input, name, measure.title, formatFigure(figure, measure.unit), limit, figure ? outcome : missing];
}

export function formatVerdicts(verdicts: readonly Verdict[]): string {
  return formatTable(["Input", "Case", "Measure", "Figure", "Target", "Verdict"], verdicts.map(verdictRow));
}
