// Mermaid source to inline SVG.

import type { Position } from "../model/diagnostic.js";
import { escapeHtml } from "../model/html.js";
import { LIMITS } from "../model/limits.js";
import { lazy } from "../model/plain-data.js";
import { drawFigure, mayChooseTheme, ownBackground, themeVariablesFor } from "./diagram-figure.js";
import { layoutSettings } from "./diagram-layout.js";

/** The position is within the diagram's source. */
export interface DiagramError extends Position {
  readonly message: string;
}

export interface DrawnDiagram {
  readonly html: string;
  /** Undefined if it could not be drawn. */
  readonly diagramType?: string;
}

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };
const BROKEN_FIGURE = /<figure class="diagram-broken">.*?<\/figure>/gs;
const NOT_DRAWN = "<strong>This diagram could not be drawn.</strong>";

export const isDiagram = (language: string): boolean => language.toLowerCase() === "language-mermaid";

export function unescapeSvg(text: string): string {
  return text.replace(/&(#?\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole);
}

/** The words that a drawing shows, a label to a line. */
export function labelsOf(html: string): string {
  const labels = html.match(/<text[ >].*?<\/text>/gs) ?? [];
  const withoutTags = labels.map((label) => label.replace(/<title>[^<]*<\/title>|<[^>]*>/g, " "));
  return withoutTags.map((label) => `${unescapeSvg(label).replace(/\s+/g, " ").trim()}\n`).join("");
}

/** A diagram that cannot be drawn shows its source and the error, and either may hold the target of a link. */
export function withoutDiagramSources(html: string): string {
  return html.replace(BROKEN_FIGURE, `<figure class="diagram-broken"><figcaption>${NOT_DRAWN}</figcaption></figure>`);
}

const engine = lazy(async () => {
  const mermaid = (await import("mermaid")).createMermaid();
  mermaid.initialize({
    securityLevel: "strict",
    maxEdges: LIMITS.diagramEdges,
    maxTextSize: LIMITS.diagramCharacters,
    // Colours are written out, so that we can tell what lies behind each label.
    output: { cssVariables: false },
  });
  return mermaid;
});

/** What Mermaid throws. */
interface MermaidError extends Partial<DiagramError> {
  readonly code?: string;
  readonly shortMessage?: string;
}

function describe(error: unknown): DiagramError {
  const { code, shortMessage, message, line, column } = error as MermaidError;
  const reason =
    code === "UNSUPPORTED_DIAGRAM" ? "The first line names no known kind of diagram." : (shortMessage ?? message);
  return { message: reason ?? "It could not be drawn.", line: line ?? 1, column: column ?? 1 };
}

export async function checkDiagram(source: string): Promise<DiagramError | undefined> {
  const mermaid = await engine();
  return mermaid.parse(source).then(() => undefined, describe);
}

export async function drawDiagram(source: string, id: string): Promise<DrawnDiagram> {
  try {
    const mermaid = await engine();
    const background = mayChooseTheme(source) ? ownBackground((await mermaid.parse(source)).config) : undefined;
    const config = { ...layoutSettings(source), themeVariables: themeVariablesFor(background) };
    // A Gantt chart would otherwise draw a line at today's date.
    const drawing = await mermaid.render(id, source, { config, now: 0 });
    return { html: drawFigure(drawing, source, background), diagramType: drawing.diagramType };
  } catch (error) {
    const { message, line } = describe(error);
    const caption = `<figcaption>${NOT_DRAWN} Line ${line}: ${escapeHtml(message)}</figcaption>`;
    return {
      html: `<figure class="diagram-broken">${caption}<pre tabindex="0"><code>${escapeHtml(source)}</code></pre></figure>`,
    };
  }
}
