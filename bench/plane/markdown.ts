// Markdown bodies: paragraphs with links, lists, tables, code and diagrams.
import { posix } from "node:path";
import { times } from "./random.js";
import { capital, type Text } from "./text.js";

export interface Page {
  readonly path: string;
  readonly title: string;
}

function paragraph(text: Text, from: Page, targets: readonly Page[]): string {
  const { word, words } = text;
  const line = () => {
    // Of the lines, 30% hold code, 12% bold words and 5% a link.
    const roll = text.next();
    if (roll < 0.3) return `${capital(words(4, 9))} \`${word()}_${word()}\` ${words(3, 9)}.`;
    if (roll < 0.42) return `${capital(words(3, 8))} **${words(1, 3)}** ${words(3, 9)}.`;
    if (roll >= 0.47 || targets.length === 0) return text.sentence();
    const target = text.pick(targets);
    const link = posix.relative(posix.dirname(from.path), target.path);
    return `${capital(words(3, 8))} [${target.title}](${link}).`;
  };
  return text.some(2, 5, line).join("\n");
}

function list({ some, sentence }: Text): string {
  return some(3, 7, () => `- ${sentence()}`).join("\n");
}

function table({ some, word, words, between }: Text): string {
  const rows = some(3, 8, () => `| \`${word()}\` | ${between(1, 900)} | ${words(4, 10)} |`);
  return ["| Name | Limit | Meaning |", "| --- | ---: | --- |", ...rows].join("\n");
}

function code({ some, name, word, between }: Text): string {
  const lines = some(3, 10, (index) => `const ${name()}${index} = await ${name()}("${word()}", ${between(1, 99)});`);
  return ["```ts", ...lines, "```"].join("\n");
}

export function diagram({ some, words, between }: Text): string {
  const edges = some(4, 9, (index) => `  n${between(0, index)} --> n${index + 1}["${words(1, 3)}"]`);
  return ["```mermaid", "flowchart TD", ...edges, "```"].join("\n");
}

export function body(text: Text, page: Page, sections: number, targets: readonly Page[]): string {
  const prose = () => paragraph(text, page, targets);
  const section = () => [`## ${text.title()}`, prose(), text.pick([list, list, table, code, prose])(text)];
  const blocks = [`# ${page.title}`, prose(), ...times(sections, section).flat()];
  return `${blocks.join("\n\n")}\n`;
}
