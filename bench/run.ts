// Benchmarks the built commands against Hugo and Pagefind. Exits 1 if a case cannot run; a missed target is only shown.

import { randomInt } from "node:crypto";
import { existsSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { BASELINES, CASES, type Case } from "./cases.js";
import { DOCS } from "./commands.js";
import { SIZES, type Size } from "./make-plane.js";
import { measure, type Result } from "./measure.js";
import { integer, runScript, UsageError } from "./options.js";
import { hugoVersion, pagefindVersion, writePeerSite } from "./peer.js";
import { measurePhrases } from "./phrases.js";
import { describeMachine, formatGrowth, formatResults } from "./report.js";
import { SHAPES } from "./shapes.js";
import { createWorkspace, type Input } from "./workspace.js";

const ALL = [...BASELINES, ...CASES];
const USAGE = `Usage: npm run bench -- [--size small|mature|large]... [--corpus DIR] [--shape NAME|all]... [--seed N] [--runs N] [--only NAME]...
Shapes: ${Object.keys(SHAPES).join(", ")}
Cases: ${ALL.map(({ name }) => name).join(", ")}`;

const isSize = (name: string): name is Size => Object.hasOwn(SIZES, name);

function selectInputs(sizes: readonly string[], corpora: readonly string[], seed: number): Input[] {
  const planes = sizes.map((size) => {
    if (!isSize(size)) throw new UsageError(`There is no size "${size}".`);
    return { size, seed };
  });
  const folders = corpora.map((corpus) => {
    if (!statSync(corpus, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${corpus} is not a folder.`);
    return { corpus: realpathSync(corpus) };
  });
  return [...planes, ...folders];
}

/** The named cases, with the baselines that they need. */
function selectCases(names: readonly string[]): Case[] {
  if (names.length === 0) return ALL;
  const wanted = names.flatMap((name) => {
    const found = ALL.find((subject) => subject.name === name);
    if (!found) throw new UsageError(`There is no case "${name}".`);
    return [name, found.baseline];
  });
  return ALL.filter(({ name }) => wanted.includes(name));
}

function labelOf(input: Input): string {
  if ("corpus" in input) return input.corpus;
  if ("size" in input) return `${input.size}, seed ${input.seed}`;
  return `${input.shape} × ${input.share}, seed ${input.seed}`;
}

async function benchmark(input: Input, cases: readonly Case[], runs: number, seed: number): Promise<Result[]> {
  const scratch = mkdtempSync(join(tmpdir(), "casefile-bench-"));
  try {
    const space = createWorkspace(scratch, input);
    writePeerSite(space);
    console.log(`\n${labelOf(input)}: ${space.markdown.length} Markdown files, median of ${runs}\n`);
    const results = await measure(cases, space, runs);
    console.log(formatResults(results, "size" in input ? input.size : undefined));
    if (results.some(({ failure }) => failure)) process.exitCode = 1;
    // That case leaves a built site.
    else if (cases.some(({ name }) => name === "search")) console.log(`\n${await measurePhrases(space.site, seed)}`);
    return results;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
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
    },
  });
  const seed = integer("seed", values.seed, 0);
  const shapes = values.shape.flatMap((name) => (name === "all" ? Object.keys(SHAPES) : name));
  const unknown = shapes.find((name) => !Object.hasOwn(SHAPES, name));
  if (unknown) throw new UsageError(`There is no shape "${unknown}".`);
  const isChosen = values.size.length > 0 || values.corpus.length > 0 || shapes.length > 0;
  const inputs = selectInputs(isChosen ? values.size : ["mature"], values.corpus, seed);
  const runs = integer("runs", values.runs, 1);
  const cases = selectCases(values.only);
  const needsPeers = inputs.length > 0 && cases.some(({ name }) => name.startsWith("hugo"));
  const peers = needsPeers ? [hugoVersion(), pagefindVersion()] : [];
  if (cases.some(({ baseline }) => baseline) && !existsSync(DOCS)) {
    throw new UsageError('dist/docs.cjs is missing. Run "npm run bundle", or time the peer with --only hugo+pagefind.');
  }
  console.log([describeMachine(), ...peers].join(", "));
  for (const input of inputs) await benchmark(input, cases, runs, seed);
  for (const shape of shapes) {
    const names = SHAPES[shape]?.task ? ["export-started", "merge"] : ["build-cold", "lint"];
    const own = CASES.filter(({ name }) => names.includes(name));
    const tenth = await benchmark({ shape, share: 0.1, seed }, own, runs, seed);
    const whole = await benchmark({ shape, share: 1, seed }, own, runs, seed);
    console.log(`\n${formatGrowth(tenth, whole)}`);
  }
});
