// Markdown text to a syntax tree: satteri where it has a native build, else remark, which is the reference.
// Both must give the same tree, so a syntax that is switched on for one needs the other too. See extend-syntax.ts.

import type { Root } from "mdast";
import { lazy } from "../model/plain-data.js";
import { keepingPositions } from "./autolink-positions.js";
import { allNodes } from "./nodes.js";
import { joinSplitCode } from "./split-code.js";

/** With `frontmatter`, the source opens with a `---` block that is not content. */
export type Parser = (source: string, frontmatter: boolean) => Root | Promise<Root>;

// satteri takes a neighbouring `*` or `_` for a letter, so it finds emphasis in `2\**10` and `a*_b*` where CommonMark
// does not. Such files are rare, and go to remark.
const SATTERI_MISREADS = /(?:\\[*_][*_]|_\*)\**[\p{L}\p{N}]|\*_(?<=[\p{L}\p{N}]\*+_)/u;
// remark takes a character of two code units, such as an emoji, for a letter. That matters right beside a run of
// `*`, `_` or `~` that has no space on its other side, as in `😀*{a*`.
const EMOJI_BEFORE_MARK = /[\udc00-\udfff]([*_~])\1*(?!\1)\S/;
const EMOJI_AFTER_MARK = /[\ud800-\udbff](?<=(?!\1)\S\1*([*_~]).)/;
const FOR_REMARK = [SATTERI_MISREADS, EMOJI_BEFORE_MARK, EMOJI_AFTER_MARK];

/** An address with a `|` further on in the same word. The search stops at the next address, and so takes linear time. */
const ADDRESS_BEFORE_BAR = /:\/\/(?:(?!:\/\/)[^\s|])*\|/;

/** satteri lets a bare address run on through the `|` that ends its cell. In the first row, it then sees no table. */
function linksAcrossCells(tree: Root, source: string): boolean {
  if (!ADDRESS_BEFORE_BAR.test(source)) return false;
  const links = allNodes(tree).filter((node) => node.type === "link");
  return links.some(({ url, position }) => url.includes("|") && source[position?.start.offset ?? 0] !== "[");
}

const reference = lazy(loadRemark);

export async function loadSatteri(): Promise<Parser> {
  const { markdownToMdast } = await import("satteri");
  return async (source, frontmatter) => {
    if (!FOR_REMARK.some((pattern) => pattern.test(source))) {
      const tree = markdownToMdast(source, { features: { gfm: true, frontmatter, math: false } }) as Root;
      if (!linksAcrossCells(tree, source)) return joinSplitCode(tree, source);
    }
    const remark = await reference();
    return remark(source, frontmatter);
  };
}

export async function loadRemark(): Promise<Parser> {
  const [{ unified }, parse, gfm, frontmatterSyntax] = await Promise.all([
    import("unified"),
    import("remark-parse"),
    import("remark-gfm"),
    import("remark-frontmatter"),
  ]);
  const { remember, restore } = keepingPositions();
  const plain = unified()
    .data("fromMarkdownExtensions", [{ transforms: [remember] }])
    .use(parse.default)
    .use(gfm.default)
    .freeze();
  const fenced = plain().use(frontmatterSyntax.default).freeze();
  return (source, frontmatter) => {
    const processor = frontmatter ? fenced : plain;
    return joinSplitCode(restore(processor.parse(source), source), source);
  };
}

export const defaultParser = lazy(
  (): Promise<Parser> => (process.env.CASEFILE_PARSER === "remark" ? loadRemark() : loadSatteri().catch(loadRemark)),
);
