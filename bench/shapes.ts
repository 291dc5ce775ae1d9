// Odd inputs. Each takes a share of its full size, so that growth can be measured.
import type { Case } from "./case.js";
import { BRANCH_CASES, CODE_SECTION, PAGE_CASES, TASK_CASES } from "./cases/growth.js";
import { type Place, runAi } from "./commands.js";
import { type PlaneFile, writeFiles } from "./files.js";
import { commitAll, type Git } from "./git.js";
import { times } from "./plane/random.js";
import { startTask, type TaskSize } from "./started-task.js";

/** Gives so many made-up words. */
type Words = (count: number) => string;

export interface Shape {
  readonly size: number;
  readonly files?: (size: number, words: Words) => PlaneFile[];
  /** Adds to the repository, once the files are committed. */
  readonly history?: (size: number, place: Place, git: Git) => void;
  readonly cases: readonly Case[];
}

function longDocument(size: number, words: Words): PlaneFile[] {
  const parts = times(size, (at) => `## Part ${at}\n\n${words(75)} **${words(2)}** \`x\`.\n\n- ${words(50)}\n`);
  return [["long.md", parts.join("\n")]];
}

function table(size: number, words: Words): PlaneFile[] {
  const rows = times(size, (at) => `| ${at} | ${words(6)} | *${words(2)}* |\n`);
  return [["table.md", `| A | B | C |\n| - | - | - |\n${rows.join("")}`]];
}

function manyPages(size: number, words: Words): PlaneFile[] {
  return times(size, (at) => [`pages/${at}.md`, `${words(8)}\n`]);
}

function diagrams(size: number, words: Words): PlaneFile[] {
  return times(size, (at) => {
    const chart = `flowchart LR\n  A["${words(2)}"] --> B["${words(2)}"] --> C${at}`;
    return [`diagrams/${at}.md`, `\`\`\`mermaid\n${chart}\n\`\`\`\n`];
  });
}

function hub(size: number, words: Words): PlaneFile[] {
  const spoke = (at: number): PlaneFile => [`spokes/${at}.md`, `# Spoke ${at}\n\n${words(12)} [hub](../hub.md).\n`];
  return [["hub.md", "# Hub\n"], ...times(size, spoke)];
}

function brokenAnchors(size: number, words: Words): PlaneFile[] {
  const part = (): string => `## ${words(4)}\n\n[See](#${words(4).replaceAll(" ", "-")}).\n`;
  return [["anchors.md", times(size, part).join("\n")]];
}

/** Twenty files a folder, three folders down. Each has three symbols, and calls the two files before it. */
function sourceFiles(size: number): PlaneFile[] {
  const stemOf = (at: number): string => `area-${Math.floor(at / 20)}/module-${at}`;
  const sources = times(size, (at): PlaneFile => {
    const used = [at - 1, at - 2].filter((other) => other >= 0);
    const lines = [
      ...used.map((other) => `import { total${other} } from "../${stemOf(other)}.js";`),
      `export interface Options${at} { rate: number }`,
      `const scale = (amount: number) => amount * ${at};`,
      `export function total${at}(): number { return scale(Math.max(${used.map((other) => `total${other}()`)})); }`,
    ];
    return [`src/features/${stemOf(at)}.ts`, `${lines.join("\n")}\n`];
  });
  return [["package.json", '{ "name": "features" }\n'], ...sources];
}

function finishTasks(size: number, place: Place, git: Git): void {
  git("switch", "--quiet", "--create", "many-tasks");
  for (let at = 0; at < size; at++) {
    const id = `step-${at}`;
    const path = `src/${id}.ts`;
    runAi(place, "task", "new", `Step ${at}`, "--id", id, "--risk", "low", "--target", path, "--start");
    writeFiles(place.root, [[path, `export const step = ${at};\n`]]);
    runAi(place, "task", "done", id, "--tool", "codex", "--summary", "Added the step");
    commitAll(git, `Add step ${at}`);
  }
}

const pages = (size: number, files: Shape["files"]): Shape => ({ size, files, cases: PAGE_CASES });

const task = (size: number, sizeOf: (size: number) => TaskSize): Shape => ({
  size,
  history: (share, place, git) => startTask(place, git, sizeOf(share)),
  cases: TASK_CASES,
});

export const SHAPES: Readonly<Record<string, Shape>> = {
  "long-document": pages(5000, longDocument),
  table: pages(5000, table),
  "many-pages": pages(5000, manyPages),
  diagrams: pages(500, diagrams),
  hub: pages(3000, hub),
  "broken-anchors": pages(4000, brokenAnchors),
  "source-files": { size: 3366, files: sourceFiles, cases: [CODE_SECTION] },
  "wide-task": task(3000, (files) => ({ files })),
  "long-task": task(200, (events) => ({ events })),
  "log-versions": task(500, (events) => ({ events, commitsEach: true, command: "git help --all" })),
  "many-tasks": { size: 200, history: finishTasks, cases: BRANCH_CASES },
};
