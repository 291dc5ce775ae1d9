// Draws the queued blocks: highlighted code, maths and diagrams.
import { type Diagnostic, diagnostic } from "../model/diagnostic.js";
import { escapeHtml } from "../model/html.js";
import type { RepoPath } from "../model/paths.js";
import { checkDiagram, type DiagramError, drawDiagram, isDiagram, labelsOf } from "./diagram.js";
import { linkDiagram } from "./diagram-links.js";
import { mayHoldUrls } from "./diagram-urls.js";
import { DISPLAY_MATHS, isMaths } from "./dollar-maths.js";
import type { CodeBlock, Enriched } from "./enrich.js";
import { highlight } from "./highlight.js";
import { drawMarkedCode } from "./marked-code.js";
import { drawMaths } from "./maths.js";
import { numberEquations } from "./maths-numbers.js";

function drawCode({ language, code, marks }: CodeBlock): string {
  // Fences often carry more than a name: `rust,ignore`, `js{1,3}`, `ts:file.ts`.
  const name = /^language-([^,{:]*)/.exec(language)?.[1] ?? "";
  const body = marks ? drawMarkedCode(code, name, marks) : highlight(code, name);
  const classAttribute = language ? ` class="${escapeHtml(language)}"` : "";
  return `<pre tabindex="0"><code${classAttribute}>${body}</code></pre>`;
}

/** TeX's `\char0` writes a NUL, which could pass for the hole that is left for a link. */
const withoutNul = (html: string): string => html.replaceAll("\0", "\ufffd");

async function finishDiagram(
  block: CodeBlock,
  id: string,
  found: Enriched,
  draw: boolean,
): Promise<DiagramError | undefined> {
  // Only the drawing tells for certain which links a diagram has.
  if (!draw && !mayHoldUrls(block.code)) return checkDiagram(block.code);
  const drawing = await drawDiagram(block.code, id);
  const html = withoutNul(drawing.html);
  if (drawing.diagramType === undefined) {
    block.node.value = html;
    return checkDiagram(block.code);
  }
  block.node.value = linkDiagram(html, drawing.diagramType, block, found);
  if (draw) block.section.text += labelsOf(html);
  return undefined;
}

function invalidDiagram(path: RepoPath, block: CodeBlock, error: DiagramError): Diagnostic {
  return diagnostic(
    "diagram-invalid",
    path,
    { line: block.line + error.line, column: block.column + error.column - 1 },
    `The diagram is not valid Mermaid. ${error.message}`,
    "Fix this line; a label with punctuation needs double quotes.",
  );
}

/** Adds the diagrams' links to `found`. Without `draw`, diagrams are only checked. The findings are the same either way. */
export async function finishBlocks(
  found: Enriched,
  path: RepoPath,
  anchorPrefix: string,
  draw: boolean,
): Promise<Diagnostic[]> {
  const diagnostics: Diagnostic[] = [];
  for (const [index, block] of found.blocks.entries()) {
    const { language, code, node } = block;
    if (isDiagram(language)) {
      const id = `cf--${anchorPrefix.replace(/[^\w-]/g, "")}figure-${index}`;
      const error = await finishDiagram(block, id, found, draw);
      if (error) diagnostics.push(invalidDiagram(path, block, error));
    } else if (draw) {
      const html = isMaths(language) ? await drawMaths(code, language === DISPLAY_MATHS) : drawCode(block);
      node.value = withoutNul(html);
    }
  }
  const formulas = found.blocks.filter(({ language }) => isMaths(language)).map(({ node }) => node);
  numberEquations(formulas, anchorPrefix);
  return diagnostics;
}
