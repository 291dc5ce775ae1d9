// What a Markdown syntax of our own consists of. The table of them is in extend-syntax.ts.
import type { Parents, RootContent } from "mdast";
import type { Position } from "../model/diagnostic.js";
import type { GeneratorName } from "../model/generators.js";

/** What decides which syntaxes a page has. */
export interface PageSyntax {
  /** The whole file. */
  readonly source: string;
  readonly generator: GeneratorName | undefined;
  readonly isMdx: boolean;
}

export interface SyntaxContext extends PageSyntax {
  /** The ids that the author wrote in braces. A syntax adds those that it finds. */
  readonly statedIds: string[];
  /** What each abbreviation that has been met stands for. */
  readonly abbreviations: Map<string, string>;
  /** The names of the end tags in the page's HTML. */
  readonly endTags: ReadonlySet<string>;
  /** The line and column of an offset in `source`. */
  readonly locate: (offset: number) => Position;
  /** Whether the nodes lie within a link, at any depth. */
  readonly inLink: boolean;
}

/** Called for the children of each node, from the root down. It gives the children that replace them. */
export type Rewrite = (children: RootContent[], context: SyntaxContext, parent: Parents) => RootContent[];

export interface Syntax {
  /** Text that every use holds. A file without it is not searched. */
  readonly sign: string | RegExp;
  /** Whether a page has this syntax. Without it, all do. */
  readonly isIn?: (page: PageSyntax) => boolean;
  readonly rewrite: Rewrite;
}
