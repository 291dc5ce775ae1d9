// Odd inputs. Each takes a share of its full size, so that growth can be measured.
import type { PlaneFile } from "./files.js";
import { times } from "./plane/random.js";
import type { TaskSize } from "./started-task.js";

/** Gives so many made-up words. */
type Words = (count: number) => string;

export interface Shape {
  readonly size: number;
  readonly files?: (size: number, words: Words) => PlaneFile[];
  /** The task under way. */
  readonly task?: (size: number) => TaskSize;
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

export const SHAPES: Readonly<Record<string, Shape>> = {
  "long-document": { size: 5000, files: longDocument },
  table: { size: 5000, files: table },
  "many-pages": { size: 5000, files: manyPages },
  diagrams: { size: 500, files: diagrams },
  hub: { size: 3000, files: hub },
  "wide-task": { size: 3000, task: (files) => ({ files }) },
  "long-task": { size: 200, task: (events) => ({ events }) },
};
