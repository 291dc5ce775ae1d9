// Finds the heading or anchor that a link's fragment names.
import { GITHUB_IDS, ID_RULES } from "../markdown/heading-ids.js";
import { GENERATORS } from "../model/generators.js";
import type { Prose } from "../model/prose.js";
import { likelySlip, suggest } from "../model/wording.js";
import { anchorIndexOf, headingNamed } from "./anchor-index.js";
import type { Catalogue } from "./catalogue.js";
import { isPlaceholder, type Report } from "./locate.js";
import { isMadeAnchor } from "./sites/made-anchors.js";

/** Fragments that a forge or a browser gives every file: `#top`, `#readme`, lines such as `#L4-L9`, and text to find. */
const BUILT_IN_FRAGMENT = /^(?:top|readme|L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?|)$/;
/** What generators call a footnote: `fn:1`, `fn1` or `footnote-1`. */
const FOOTNOTE = /^(?:fn:?|footnote-)/;

/** A script makes a page of such a file, and may add headings. */
const MDX_TEMPLATE = /(?:^|\/)templates?\/.*\.mdx$/i;

const byLook = ({ anchors }: Prose, name: string): string | undefined => anchorIndexOf(anchors).byLook(name);

function knownAnchor(prose: Prose, fragment: string, catalogue: Catalogue): string | undefined {
  const bare = fragment.replace(/^user-content-/, "");
  const spellings = [fragment, fragment.toLowerCase(), bare, bare.toLowerCase()];
  const found = spellings.map((name) => byLook(prose, name)).find(Boolean);
  const place = found ? undefined : catalogue.placeOf(prose.path);
  if (!place) return found;
  const footnote = byLook(prose, fragment.replace(FOOTNOTE, "user-content-fn-"));
  if (footnote || !place.site.rules.slugsFragments) return footnote;
  const { slug } = ID_RULES[GENERATORS[place.root.generator].headingIds].own;
  return byLook(prose, slug(fragment));
}

/** A wiki link may give a heading's words in place of its id. */
export function wikiFragment(prose: Prose, fragment: string): string {
  if (!fragment || byLook(prose, fragment)) return fragment;
  const heading = headingNamed(prose, fragment);
  if (heading) return heading.anchor.slice(prose.anchorPrefix.length);
  // An emoji's name, as in `:rocket: Launch`, is in the heading's id and not in its words.
  return byLook(prose, GITHUB_IDS.slug(fragment)) ?? fragment;
}

/** The share of a fragment that may differ from an anchor, for that to be likelier than a heading that has grown. */
const SURE_SLIP = 0.15;
const SHORTEST_START = 4;

/** Whether an anchor has all the words of a fragment, or starts as it does with the hyphens elsewhere. */
function growthTest(fragment: string): (anchor: string) => boolean {
  const words = fragment.toLowerCase().split("-").filter(Boolean);
  const start = words.join("");
  // `step-10` does not start as `step-1` does.
  const mayGoOn = start.length >= SHORTEST_START && !/\d$/.test(start);
  return (anchor) => {
    const parts = anchor.toLowerCase().split("-");
    return (mayGoOn && parts.join("").startsWith(start)) || words.every((word) => parts.includes(word));
  };
}

function anchorFix(fragment: string, anchors: readonly string[]): string {
  const [grown] = anchors.filter(growthTest(fragment)).sort((left, right) => left.length - right.length);
  const meant = likelySlip(fragment, anchors, SURE_SLIP) ?? grown;
  if (meant !== undefined) return `Did you mean "#${meant}"?`;
  const choices = anchors.map((anchor) => `#${anchor}`);
  return suggest(`#${fragment}`, choices, "Name one of its headings, or drop the part from #.");
}

/** The id that a fragment names on the page. Empty if there is none. */
export function findAnchor(prose: Prose, written: string, catalogue: Catalogue, report: Report): string {
  const [fragment = ""] = written.split(":~:");
  const found = fragment ? knownAnchor(prose, fragment, catalogue) : undefined;
  if (found !== undefined) return prose.anchorPrefix + found;
  if (BUILT_IN_FRAGMENT.test(fragment) || isPlaceholder(fragment)) return "";
  const place = catalogue.placeOf(prose.path);
  const anchors = anchorIndexOf(prose.anchors);
  const mayBeMade = place ? isMadeAnchor(place, fragment, anchors) : MDX_TEMPLATE.test(prose.path);
  if (mayBeMade) return "";
  const fix = anchorFix(fragment, anchors.like(fragment));
  report("anchor-broken", `There is no heading or anchor "#${fragment}" in ${prose.path}.`, fix);
  return "";
}
