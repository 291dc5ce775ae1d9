// `:tada:`, and in a docs root `:material-check:`. They are replaced in the HTML tree, so an author's HTML has them too.
import type { Element, Root, Text } from "hast";
import { BRACES } from "./attributes.js";
import { textOf } from "./element-text.js";
import { iconSign } from "./icons.js";

/** A page with a shortcode matches this, even if its underscores are escaped. `a::b::c` and a table's `:-:` do not. */
const SIGN = /:(?<![\dA-Za-z/:]:)(?!-+:)[a-z\d+_\\-]{1,90}:(?![\dA-Za-z])/;
const SHORTCODE = /(?<![\w/]):([a-z\d+_-]{1,60}):(?!\w)/;
/** An address is matched as a whole, so that nothing within it is taken for a shortcode. */
const ADDRESS = /:\/\/\S*|\bwww\.\S*/;
const ADDRESS_OR_SHORTCODE = new RegExp(`${ADDRESS.source}|${SHORTCODE.source}(${BRACES.source})?`, "g");
const CODE_TAGS = new Set(["pre", "code", "tt", "samp"]);

/** Text that may hold a shortcode. */
interface Candidate {
  readonly node: Text;
  readonly isOnlyChild: boolean;
  readonly heading: Element | undefined;
}

export const mayHoldShortcodes = (source: string): boolean => SIGN.test(source);

function findCandidates({ children }: Root | Element, heading?: Element): Candidate[] {
  return children.flatMap((node) => {
    if (node.type === "text")
      return SHORTCODE.test(node.value) ? { node, isOnlyChild: children.length === 1, heading } : [];
    if (node.type !== "element" || CODE_TAGS.has(node.tagName)) return [];
    return findCandidates(node, /^h[1-6]$/.test(node.tagName) ? node : heading);
  });
}

function withSigns({ node, isOnlyChild }: Candidate, emoji: Record<string, string>, isInRoot: boolean): string {
  const { value } = node;
  let result = "";
  let copied = 0;
  for (const { 0: whole, 1: name, 2: braces = "", index } of value.matchAll(ADDRESS_OR_SHORTCODE)) {
    // As in `Vec::new::<u8>`, unless that colon ends another shortcode.
    const continuesPath = value[index - 1] === ":" && index !== copied;
    if (!name || continuesPath) continue;
    const icon = isInRoot ? iconSign(name, isOnlyChild && whole === value) : undefined;
    const sign = Object.hasOwn(emoji, name) ? emoji[name] : icon;
    if (sign === undefined) continue;
    // A generator takes the braces for the sign's styling.
    result += value.slice(copied, index) + sign + (isInRoot ? "" : braces);
    copied = index + whole.length;
  }
  return result + value.slice(copied);
}

/** Changes the tree in place. The table of emoji is large, and is loaded only where text outside code may need it. */
export async function replaceShortcodes(tree: Root, isInRoot: boolean): Promise<void> {
  const candidates = findCandidates(tree);
  if (candidates.length === 0) return;
  const { nameToEmoji } = await import("./emoji.js");
  for (const candidate of candidates) {
    const { node, heading } = candidate;
    const replaced = withSigns(candidate, nameToEmoji, isInRoot);
    // GitHub makes a heading's id from the names.
    if (heading && replaced !== node.value) heading.properties.dataTyped ??= textOf(heading);
    node.value = replaced;
  }
}
