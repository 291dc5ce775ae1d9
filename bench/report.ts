// Formats the machine and the results as text, the results as a Markdown table.
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import type { Size } from "./make-plane.js";
import type { Result } from "./measure.js";
import { at } from "./plane/random.js";

const HEADER = ["Case", "Median", "Range", "Baseline", "Ratio", "Target", "Memory", "Output"];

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

function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (at(sorted, Math.floor(middle)) + at(sorted, Math.ceil(middle))) / 2;
}

function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

function formatTarget(target: number, figure: number, unit: string): string {
  const outcome = figure <= target ? "met" : "MISSED";
  return `≤ ${target} ${unit} ${outcome}`;
}

function row({ subject, samples, bytes, peak, failure }: Result, results: readonly Result[], size?: Size): string[] {
  if (failure) return [subject.name, "failed"];
  const baseline = results.find((other) => other.subject.name === subject.baseline && !other.failure);
  const ratio = baseline && median(samples) / median(baseline.samples);
  const target = subject.target?.[size ?? "any"] ?? subject.target?.any;
  const figure = subject.baseline ? ratio : median(samples);
  const unit = subject.baseline ? "×" : "ms";
  return [
    subject.name,
    `${Math.round(median(samples))} ms`,
    `${Math.round(Math.min(...samples))}–${Math.round(Math.max(...samples))}`,
    subject.baseline ?? "",
    ratio ? `${ratio.toFixed(2)} ×` : "",
    target && figure ? formatTarget(target, figure, unit) : "",
    peak ? `${Math.round(peak / 1e6)} MB` : "",
    bytes === undefined ? "" : formatBytes(bytes),
  ];
}

export function formatResults(results: readonly Result[], size?: Size): string {
  const rows = results.map((result) => row(result, results, size));
  const widths = HEADER.map((title, column) =>
    Math.max(title.length, ...rows.map((cells) => cells[column]?.length ?? 0)),
  );
  function line(cells: readonly string[]): string {
    const padded = widths.map((width, column) => (cells[column] ?? "").padEnd(width));
    return `| ${padded.join(" | ")} |`;
  }
  const failed = results.filter(({ failure }) => failure);
  const failures = failed.map(({ subject, failure }) => `\n${subject.name}: ${failure}`);
  return [line(HEADER), line(widths.map((width) => "-".repeat(width))), ...rows.map(line), ...failures].join("\n");
}

/** How time and memory grew from a tenth of an input to all of it. */
export function formatGrowth(tenth: readonly Result[], whole: readonly Result[]): string {
  const lines = whole.flatMap(({ subject, samples, peak, failure }, index) => {
    const small = tenth[index];
    if (failure || !small || small.failure) return [];
    const memory = peak && small.peak ? `, ${(peak / small.peak).toFixed(1)} × the memory` : "";
    const growth = median(samples) / median(small.samples);
    return `${subject.name}: ten times the input takes ${growth.toFixed(1)} × the time${memory}`;
  });
  return lines.join("\n");
}
