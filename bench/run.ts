// Benchmarks the built commands against their peers. Exits 1 if a case cannot run; a missed target is only shown.

import { randomInt } from "node:crypto";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Case } from "./case.js";
import { caseGroups } from "./cases/groups.js";
import type { Series } from "./figures.js";
import { remove } from "./files.js";
import { buildReleased } from "./install.js";
import { measure, type Result } from "./measure.js";
import { integer, runScript } from "./options.js";
import { peerVersions } from "./peer.js";
import { measurePhrases } from "./phrases.js";
import { describeMachine, formatResults, formatVerdicts } from "./report.js";
import { casesFor, folderAt, selectCases, selectPlanes, selectShapes } from "./select.js";
import { SHAPES } from "./shapes/table.js";
import { judge } from "./targets.js";
import { createWorkspace, type Input } from "./workspace.js";

const GROUP_LINES = Object.entries(caseGroups(buildReleased)).map(
  ([group, cases]) => `  ${group}: ${cases.map(({ name }) => name).join(", ")}`,
);
const USAGE = `Usage: npm run bench -- [--size small|mature|large]... [--corpus DIR]... [--shape NAME|all]...
  [--only GROUP|CASE]... [--seed N] [--runs N] [--released DIR]
Shapes: ${Object.keys(SHAPES).join(", ")}
Groups and their cases:\n${GROUP_LINES.join("\n")}`;

interface Settings {
  readonly cases: readonly Case[];
  readonly runs: number;
  readonly seed: number;
}

function labelOf(input: Input): string {
  if (input.kind === "corpus") return input.folder;
  return input.kind === "shape" ? `${input.name} × ${input.size}` : input.kind;
}

async function benchmark(input: Input, settings: Settings): Promise<Result[]> {
  const { runs, seed } = settings;
  const cases = casesFor(input, settings.cases);
  if (cases.length === 0) return [];
  const scratch = mkdtempSync(join(tmpdir(), "casefile-bench-"));
  try {
    const space = createWorkspace(scratch, input);
    console.log(`\n${labelOf(input)}: ${space.markdown.length} Markdown files, median of ${runs}\n`);
    const results = await measure(cases, space, runs);
    console.log(formatResults(results));
    if (results.some(({ failure }) => failure)) process.exitCode = 1;
    // That case leaves a built site.
    else if (cases.some(({ name }) => name === "search")) console.log(`\n${await measurePhrases(space.site, seed)}`);
    return results;
  } finally {
    remove(scratch);
  }
}

async function onLess(input: Input, earlier: readonly Series[], settings: Settings): Promise<Partial<Series>> {
  if (input.kind === "large") return { tenth: earlier.find((series) => series.input.kind === "mature")?.results };
  if (input.kind !== "shape") return {};
  const at = (share: number) => benchmark({ ...input, size: Math.ceil(input.size * share) }, settings);
  return { start: await at(0.01), half: await at(0.5) };
}

await runScript(USAGE, async () => {
  const { values } = parseArgs({
    options: {
      size: { type: "string", multiple: true, default: [] },
      corpus: { type: "string", multiple: true, default: [] },
      shape: { type: "string", multiple: true, default: [] },
      only: { type: "string", multiple: true, default: [] },
      seed: { type: "string", default: String(randomInt(1, 1_000_000)) },
      runs: { type: "string", default: "5" },
      released: { type: "string" },
    },
  });
  const seed = integer("seed", values.seed, 0);
  const runs = integer("runs", values.runs, 1);
  const corpora = values.corpus.map((path): Input => ({ kind: "corpus", folder: folderAt(path) }));
  const chosen = [...selectPlanes(values.size, seed), ...corpora, ...selectShapes(values.shape, seed)];
  const inputs = chosen.length > 0 ? chosen : selectPlanes(["mature"], seed);
  const released = values.released && folderAt(values.released);
  const cases = selectCases(values.only, caseGroups(released ? () => released : buildReleased));
  const names = inputs.flatMap((input) => casesFor(input, cases)).map(({ name }) => name);
  console.log([describeMachine(), ...peerVersions(names), `seed ${seed}`].join(", "));

  const settings = { cases, runs, seed };
  const measured: Series[] = [];
  for (const input of inputs) {
    const smaller = await onLess(input, measured, settings);
    measured.push({ ...smaller, input, label: labelOf(input), results: await benchmark(input, settings) });
  }
  const verdicts = measured.flatMap(judge);
  if (verdicts.length > 0) console.log(`\nTargets\n\n${formatVerdicts(verdicts)}`);
});
