// Our own Markdown syntaxes. They rewrite the tree after parsing, so each is written once and works with both parsers.
import type { Html, Nodes, Root, RootContent } from "mdast";
import { type Dialect, speaks } from "../model/generators.js";
import { LIMITS } from "../model/limits.js";
import { lineIndex } from "../model/line-index.js";
import { withAbbreviations } from "./abbreviations.js";
import { withAlerts } from "./alerts.js";
import { withAttributeLists } from "./attribute-lists.js";
import { withCodeFences } from "./code-fences.js";
import { withCommands } from "./command-tokens.js";
import { withMaths } from "./dollar-maths.js";
import { withFenceTabs } from "./fence-tabs.js";
import { withHeadingAttributes } from "./heading-attributes.js";
import { betweenSigns, withKeys, withoutCodeLanguages } from "./inline-marks.js";
import { withCrossReferences } from "./references.js";
import { withScreenedHtml } from "./screened-html.js";
import type { PageSyntax, Syntax, SyntaxContext } from "./syntax.js";
import { endTagsIn } from "./tag-or-word.js";
import { withTemplateTags } from "./template-tags.js";
import { withWikiLinks } from "./wiki-links.js";

const inDialect = (dialect: Dialect) => (page: PageSyntax) => speaks(page.generator, dialect);
const inPythonMarkdown = inDialect("indented-blocks");
const inDocsRoot = (page: PageSyntax): boolean => page.generator !== undefined;
const hasCodeOptions = (page: PageSyntax): boolean => inDocsRoot(page) || page.isMdx;

/** They run in this order: those that read positions come first. docs/architecture.md has the steps to add one. */
const SYNTAXES: readonly Syntax[] = [
  { sign: "[!", rewrite: withAlerts },
  { sign: "{", isIn: (page) => !page.isMdx, rewrite: withHeadingAttributes },
  { sign: "", isIn: (page) => page.isMdx, rewrite: withHeadingAttributes },
  { sign: "{", isIn: inDialect("attribute-lists"), rewrite: withAttributeLists },
  { sign: " tab", isIn: hasCodeOptions, rewrite: withFenceTabs },
  { sign: "", isIn: hasCodeOptions, rewrite: withCodeFences },
  { sign: "$", rewrite: withMaths },
  { sign: "[[", rewrite: withWikiLinks },
  { sign: "][", isIn: inPythonMarkdown, rewrite: withCrossReferences },
  { sign: "AI_COMMAND_", rewrite: withCommands },
  { sign: "<", rewrite: withScreenedHtml },
  { sign: /\{[{%]/, isIn: inDocsRoot, rewrite: withTemplateTags },
  { sign: "==", isIn: inPythonMarkdown, rewrite: betweenSigns("==", "mark") },
  { sign: "^^", isIn: inPythonMarkdown, rewrite: betweenSigns("^^", "ins") },
  { sign: "++", isIn: inPythonMarkdown, rewrite: withKeys },
  { sign: "`#!", isIn: inPythonMarkdown, rewrite: withoutCodeLanguages },
  { sign: "*[", isIn: inPythonMarkdown, rewrite: withAbbreviations },
];

export interface Extended {
  /** The HTML that is left in the tree. */
  readonly html: Html[];
  readonly statedIds: string[];
}

/** Changes the tree in place. Throws a RangeError if it nests past the limit. */
export function extendSyntax(root: Root, page: PageSyntax): Extended {
  const { source, generator, isMdx } = page;
  const holdsSign = (sign: Syntax["sign"]) => (typeof sign === "string" ? source.includes(sign) : sign.test(source));
  const syntaxes = SYNTAXES.filter(({ sign, isIn }) => (isIn?.(page) ?? true) && holdsSign(sign));
  const statedIds: string[] = [];
  const inProse: SyntaxContext = {
    source,
    generator,
    isMdx,
    statedIds,
    abbreviations: new Map(),
    endTags: source.includes("</") ? endTagsIn(root) : new Set(),
    locate: lineIndex(source),
    inLink: false,
  };
  const inLink: SyntaxContext = { ...inProse, inLink: true };
  const html: Html[] = [];

  function visit(node: Nodes, depth: number, outer: SyntaxContext): void {
    if (node.type === "html") html.push(node);
    if (!("children" in node)) return;
    if (depth > LIMITS.nesting) throw new RangeError("nesting");
    const context = node.type === "link" || node.type === "linkReference" ? inLink : outer;
    let children: RootContent[] = node.children;
    for (const { rewrite } of syntaxes) children = rewrite(children, context, node);
    node.children = children as typeof node.children;
    for (const child of children) visit(child, depth + 1, context);
  }

  visit(root, 0, inProse);
  return { html, statedIds };
}
