// What the readers of values share: the name that they start from, pieces of patterns, and ways to match in place.

import type { Span } from "../span.js";
import type { NameKind } from "./names.js";
import { isSecretValue } from "./values.js";

/** In `code` a bare word is a variable. In `settings` it is a value. `text` may hold either, or prose. */
export type FileSyntax = "code" | "settings" | "text";

export interface Name {
  readonly word: string;
  readonly kind: NameKind;
  /** The part of its line before it. */
  readonly lead: string;
  readonly end: number;
}

/** How much of a line before a name, and of a value, is looked at. */
export const LOOKED_AT = 200;

/** It takes all the spaces or fails, so that two gaps never try each way of sharing them. */
export const GAP = String.raw`[ \t]{0,80}(?![ \t])`;
export const GAP_OR_NEXT_LINE = String.raw`${GAP}(?:\r?\n${GAP})?`;
export const QUOTE = String.raw`\\?["'\x60]`;
/** A name in one field, and its value in the next: Kubernetes variables, XML attributes, Terraform defaults. */
export const NEXT_FIELD = String.raw`(?:${QUOTE})?(?:,| \{)?${GAP_OR_NEXT_LINE}["']?(?:[Vv]alue|default)["']?${GAP}[:=]${GAP}`;
/** YAML's `password: &shared …`, and Markdown's `**Password:** …`. */
export const MARKED_COLON = String.raw`(?::${GAP}&[\w-]{1,80} |:\*\*|\*\*:)${GAP}`;
/** From an option in a list of arguments to the next item, unless that is an option too. */
export const NEXT_ARGUMENT = String.raw`["']?(?:,${GAP_OR_NEXT_LINE}(?=["'])|\r?\n${GAP}- )(?!["']?-)`;

export const sticky = (source: string): RegExp => new RegExp(source, "y");

export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? undefined;
}

/** Where a sticky pattern's match ends, if it matches at `at`. */
export function skip(pattern: RegExp, text: string, at: number): number | undefined {
  return matchAt(pattern, text, at) ? pattern.lastIndex : undefined;
}

export function holdsSecret(text: string, name: Name, { start, end }: Span): boolean {
  return isSecretValue(name.word, name.kind, text.slice(start, Math.min(end, start + LOOKED_AT)));
}
