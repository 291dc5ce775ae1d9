// LCOV and Cobertura, to the lines that each file ran.
import parseLcov from "@friedemannsommer/lcov-parser/sync";
import { elementsNamed, readXml } from "./xml.js";

export interface CoveredFile {
  /** The paths that it may have: as written, and below each folder that the report names as a source. */
  readonly paths: readonly string[];
  readonly lines: readonly { readonly line: number; readonly ran: boolean }[];
}

function fromLcov(text: string): CoveredFile[] {
  // The parser ends a record only at a bare line feed.
  const lines = text.split(/[\r\n]+/).map((line) => `${line.trim()}\n`);
  const sections = parseLcov({ from: lines.join("") });
  return sections.map(({ path, lines }) => ({
    paths: [path],
    lines: lines.details.map(({ line, hit }) => ({ line, ran: hit > 0 })),
  }));
}

function fromCobertura(text: string): CoveredFile[] {
  const root = readXml(text);
  const sources = elementsNamed(root, "source").map((source) => source.text.trim());
  return elementsNamed(root, "class").map((element) => {
    const { filename = "" } = element.attributes;
    const lines = elementsNamed(element, "line").map(({ attributes }) => ({
      line: Number(attributes.number),
      ran: Number(attributes.hits) > 0,
    }));
    if (lines.some(({ line }) => !Number.isInteger(line))) throw new Error(`A line of ${filename} has no number.`);
    return { paths: [...sources.map((source) => `${source}/${filename}`), filename], lines };
  });
}

export const parseCoverage = (text: string): CoveredFile[] =>
  text.trimStart().startsWith("<") ? fromCobertura(text) : fromLcov(text);
