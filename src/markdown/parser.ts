// Markdown text to a syntax tree: satteri where it has a native build, else remark, which is the reference.
// Both must give the same tree, so a syntax that is switched on for one needs the other too. See extend-syntax.ts.

import type { Root } from "mdast";
import { lazy } from "../model/plain-data.js";
import { keepingPositions } from "./autolink-positions.js";
import { rereadMisreadBlocks } from "./misread-blocks.js";
import { joinSplitCode } from "./split-code.js";

/** With `frontmatter`, the source opens with a `---` block that is not content. */
export type Parser = (source: string, frontmatter: boolean) => Root | Promise<Root>;

const reference = lazy(loadRemark);

async function readWithRemark(source: string): Promise<Root> {
  const remark = await reference();
  return remark(source, false);
}

export async function loadSatteri(): Promise<Parser> {
  const { markdownToMdast } = await import("satteri");
  return async (source, frontmatter) => {
    const tree = markdownToMdast(source, { features: { gfm: true, frontmatter, math: false } }) as Root;
    return rereadMisreadBlocks(joinSplitCode(tree, source), source, readWithRemark);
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
