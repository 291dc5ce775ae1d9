// Sends the pieces of one spec through the Markdown pipeline, and keeps their findings at the file's own lines.
import type { RootContent } from "mdast";
import { renderMarkdown } from "../../markdown/pipeline.js";
import type { RepoPath } from "../../model/paths.js";
import type { Prose } from "../../model/prose.js";
import type { BlueprintFinding, Reader } from "./blocks.js";
import { firstLine, lineAfter, pieceOf, type SpecPiece } from "./pieces.js";

export function pieceReader(path: RepoPath, lines: readonly string[], nodes: readonly RootContent[]) {
  const findings: BlueprintFinding[] = [];
  const proses: Prose[] = [];
  // A piece may use a link or footnote that is defined anywhere in the file.
  const definitions = nodes
    .filter(({ type }) => type === "definition" || type === "footnoteDefinition")
    .map((node) => `\n\n${pieceOf(lines, firstLine(node), lineAfter(node)).text}`)
    .join("");

  async function prose({ text, line }: SpecPiece, headingShift = 1): Promise<Prose> {
    const options = { path, draw: true, anchorPrefix: `p${proses.length}-`, headingShift };
    const result = await renderMarkdown(text.includes("[") ? text + definitions : text, options);
    const inFile = <Item extends { line: number }>(item: Item): Item => ({ ...item, line: item.line + line - 1 });
    const placed = { ...result.prose, links: result.prose.links.map(inFile) };
    findings.push(...result.diagnostics.map(inFile));
    proses.push(placed);
    return placed;
  }

  const reader: Reader = {
    lines,
    prose,
    label: (piece) => prose({ ...piece, text: `# ${piece.text}` }),
    fault: (code, line, message, fix) =>
      findings.push({ code, severity: "error", file: path, line, column: 1, message, fix }),
  };
  return { reader, findings, proses };
}
