// One section of a spec to its prose and cards.
import type { Diagnostic } from "../../model/diagnostic.js";
import type { Prose } from "../../model/prose.js";
import { sameWords } from "../../model/wording.js";
import { parseYaml } from "../../parse/yaml.js";
import type { Field } from "./pieces.js";
import { cutAtHeadings, firstLine, type LineRange, lineAfter, pieceOf, readFields, type SpecPiece } from "./pieces.js";
import type { SectionKind } from "./schema.js";

/** Some of a blueprint's findings are not among the rules of `docs lint`. */
export type BlueprintFinding = Omit<Diagnostic, "code"> & { readonly code: string };

export interface Card {
  /** An endpoint's method, or a message's direction. */
  readonly tag?: string;
  readonly title?: Prose;
  readonly body?: Prose;
  readonly rows: readonly { readonly label: Prose; readonly value: Prose }[];
  readonly evidence: readonly SpecPiece[];
  readonly missing: readonly string[];
}

export type Block = { readonly prose: Prose } | { readonly cards: readonly Card[]; readonly records: boolean };

export interface Reader {
  readonly lines: readonly string[];
  prose(piece: SpecPiece, headingShift?: number): Promise<Prose>;
  /** One line of Markdown, as the `lead` of the result. */
  label(piece: SpecPiece): Promise<Prose>;
  fault(code: string, line: number, message: string, fix: string): void;
}

const TAGGED =
  /^(?:(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)|(ClientToServer|ServerToClient|WS Endpoint URL|Auth):) +(.+)/;

async function headedCard(reader: Reader, heading: SpecPiece, span: LineRange, depth: number): Promise<Card> {
  const [, method, direction, rest = heading.text] = TAGGED.exec(heading.text) ?? [];
  const { before, parts } = cutAtHeadings(reader.lines, span, depth + 1);
  const read = ({ from, to }: LineRange) => reader.prose(pieceOf(reader.lines, from, to), 2 - depth);
  const title = await reader.label({ ...heading, text: rest });
  const body = await read(before);
  const rows = [];
  for (const part of parts) rows.push({ label: await reader.label(part.heading), value: await read(part.body) });
  return { tag: method ?? direction, title, body, rows, evidence: [], missing: [] };
}

function evidencePaths({ text, line }: SpecPiece): SpecPiece[] {
  return text.split("\n").flatMap((row, at) => {
    const written = row.replace(/^\s*[-*+] /, "").trim();
    const { value } = parseYaml(written.startsWith("[") ? written : "");
    const paths = Array.isArray(value) ? value.map(String) : [written.replace(/^(["'`])(.*)\1$/, "$2")];
    return paths.filter(Boolean).map((path) => ({ text: path, line: line + at }));
  });
}

async function recordCard(reader: Reader, item: SpecPiece, { title, required = [] }: SectionKind): Promise<Card> {
  const fields = readFields(item);
  const filledField = (names: readonly string[] = []): Field | undefined =>
    names.flatMap((name) => fields.filter(({ key, text }) => sameWords(key, name) && text.trim()))[0];
  const missing = required.filter((names) => !filledField(names)).map(([usualName = ""]) => usualName);
  for (const key of missing)
    reader.fault("blueprint-key-missing", item.line, `This ${title} record has no ${key}.`, `Add "${key}: …" to it.`);
  if (fields.length === 0) return { body: await reader.prose(item), rows: [], evidence: [], missing };

  // The first required key names the record, unless its value has several lines.
  const naming = filledField(required[0]);
  const name = naming?.text.includes("\n") ? undefined : naming;
  const pictures = fields.filter(({ key }) => sameWords(key, "evidence"));
  const rows = [];
  for (const field of fields.filter((one) => one !== name && !pictures.includes(one)))
    rows.push({ label: await reader.label({ ...field, text: field.key }), value: await reader.prose(field) });
  return { title: name && (await reader.label(name)), rows, evidence: pictures.flatMap(evidencePaths), missing };
}

/** No block if the lines show nothing. */
async function proseBlocks(reader: Reader, from: number, to: number): Promise<Block[]> {
  const prose = await reader.prose(pieceOf(reader.lines, from, to));
  return prose.html.trim() ? [{ prose }] : [];
}

/** For a section in which each heading opens a card. */
async function headedBlocks(reader: Reader, span: LineRange, depth: number): Promise<Block[]> {
  const { before, parts } = cutAtHeadings(reader.lines, span, depth);
  const blocks = await proseBlocks(reader, before.from, before.to);
  const cards = [];
  for (const { heading, body } of parts) cards.push(await headedCard(reader, heading, body, depth));
  if (cards.length > 0) blocks.push({ cards, records: false });
  return blocks;
}

/** For a section in which each item of a list is a record. */
async function recordBlocks(reader: Reader, span: LineRange, kind: SectionKind): Promise<Block[]> {
  const blocks: Block[] = [];
  let from = span.from;
  for (const list of span.nodes.filter((node) => node.type === "list")) {
    blocks.push(...(await proseBlocks(reader, from, firstLine(list))));
    const starts = list.children.map(firstLine);
    const cards = [];
    for (const [at, start] of starts.entries()) {
      const item = pieceOf(reader.lines, start, starts[at + 1] ?? lineAfter(list));
      cards.push(await recordCard(reader, item, kind));
    }
    blocks.push({ cards, records: true });
    from = lineAfter(list);
  }
  blocks.push(...(await proseBlocks(reader, from, span.to)));
  return blocks;
}

export function readBlocks(reader: Reader, span: LineRange, kind: SectionKind | undefined): Promise<Block[]> {
  if (kind?.cardDepth) return headedBlocks(reader, span, kind.cardDepth);
  if (kind?.required) return recordBlocks(reader, span, kind);
  return proseBlocks(reader, span.from, span.to);
}
