// Tells whether an anchor that a page lacks may be one that its site makes at build time. Only then is its source read.
import { speaks } from "../../model/generators.js";
import type { RepoPath } from "../../model/paths.js";
import { remember, rememberFor } from "../../model/plain-data.js";
import { likelySlip, slugOf } from "../../model/wording.js";
import type { AnchorIndex } from "../anchor-index.js";
import type { Place, Site } from "./site.js";

/** Of the page's top, code lines, tabs and tags. */
const MADE_BY_THEME = /^(?:_top$|__(?:codelineno|span|comments)|tab-panel-\d|tag:|admonition-)/;
const FENCED_CODE = /^[ \t]*(`{3,}|~{3,})[\s\S]*?(?:^[ \t]*\1|$(?![\s\S]))/gm;
/** A component's `id` or `name`, and `<!-- md:option name -->`, which a hook of the project replaces. */
const NAME = /(?:\b(?:id|name)=["']([^"'\n]+)|<!-- ?\w+:\w+ +([^\s<>]+))/g;
/** The share of an anchor that may differ from a heading's, for it to be a slip and not another anchor. */
const MOST_MISTYPED = 0.15;

const plain = (name: string): string => slugOf(name, "", Number.POSITIVE_INFINITY);

function readNames(site: Site, path: RepoPath): Set<string> {
  const text = (site.read(path)?.toString() ?? "").replace(FENCED_CODE, "");
  return new Set([...text.matchAll(NAME)].map(([, attribute, directive]) => plain(attribute ?? directive ?? "")));
}

const namesIn = rememberFor((site: Site) => remember((path) => readNames(site, path as RepoPath)));

/** A line `::: pkg.Class` is an anchor itself, and makes others such as `pkg.Class.method` and `pkg--examples`. */
function isNameInPackage(fragment: string, anchors: AnchorIndex): boolean {
  const name = /^\w+(?=\.\w|--)/.exec(fragment)?.[0];
  return name !== undefined && anchors.hasPackage(name);
}

function isMemberOfAnchor(fragment: string, anchors: AnchorIndex): boolean {
  const dots = [...fragment.matchAll(/\./g)];
  return dots.some(({ index }) => anchors.has(fragment.slice(0, index)));
}

/** `anchors` are those that the page is known to have. */
export function isMadeAnchor({ file, root, site }: Place, fragment: string, anchors: AnchorIndex): boolean {
  if (MADE_BY_THEME.test(fragment) || namesIn(site)(file).has(plain(fragment))) return true;
  const entry = site.byPath.get(site.files.follow(file));
  const hasMadeContent = entry?.kind === "document" && entry.prose.hasMadeContent === true;
  const isInReference = speaks(root.generator, "indented-blocks") && isNameInPackage(fragment, anchors);
  // A member's name is little longer than its class's, and is no slip for it.
  if (isInReference && isMemberOfAnchor(fragment, anchors)) return true;
  return (hasMadeContent || isInReference) && likelySlip(fragment, anchors.like(fragment), MOST_MISTYPED) === undefined;
}
