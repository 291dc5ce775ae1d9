// Shapes that are many short pages.
import type { PlaneFile } from "../files.js";
import { times } from "../plane/random.js";
import type { Words } from "./shape.js";

export function manyPages(size: number, words: Words): PlaneFile[] {
  return times(size, (at) => [`pages/${at}.md`, `${words(8)}\n`]);
}

export function diagrams(size: number, words: Words): PlaneFile[] {
  return times(size, (at) => {
    const chart = `flowchart LR\n  A["${words(2)}"] --> B["${words(2)}"] --> C${at}`;
    return [`diagrams/${at}.md`, `\`\`\`mermaid\n${chart}\n\`\`\`\n`];
  });
}

export function hub(size: number, words: Words): PlaneFile[] {
  const spoke = (at: number): PlaneFile => [`spokes/${at}.md`, `# Spoke ${at}\n\n${words(12)} [hub](../hub.md).\n`];
  return [["hub.md", "# Hub\n"], ...times(size, spoke)];
}

/** Each page names a file, a page and an id that do not exist. */
export function brokenLinks(size: number, words: Words): PlaneFile[] {
  const name = (): string => words(3).replaceAll(" ", "-");
  return times(size, (at) => {
    const id = `${name()}-${at}`;
    const fields = `id: ${id}\nrelations: [{ type: depends_on, target: ${name()} }]`;
    return [`pages/${id}.md`, `---\n${fields}\n---\n\n[See](${name()}.md) and [[${name()}]].\n`];
  });
}

/** A generator's pages, all of one name. Each links to one more that does not exist. */
export function namesakes(size: number, words: Words): PlaneFile[] {
  const pages = times(size, (at): PlaneFile => [`docs/${words(1)}-${at}/setup.md`, `[See](../gone-${at}/setup.md).\n`]);
  return [["mkdocs.yml", "site_name: Setups\n"], ...pages];
}

/** Each decision supersedes the one before it. */
export function succession(size: number): PlaneFile[] {
  return times(size, (at) => {
    const relations = at === 0 ? "" : `relations: [{ type: supersedes, target: step-${at - 1} }]\n`;
    return [`decisions/${at}.md`, `---\nid: step-${at}\ntype: decision\n${relations}---\n\n# Step ${at}\n`];
  });
}

/** A page in each folder of one chain. The paths are as long as the chain, so the input grows with its square. */
export function deepFolders(size: number): PlaneFile[] {
  const depth = Math.round(Math.sqrt(size));
  return times(depth, (at) => [`${"a/".repeat(at)}page.md`, `# Page ${at}\n`]);
}
