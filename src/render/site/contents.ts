// "On this page": every heading that it is given, each under the one above it.
import { renderTemplate } from "../templates.js";
import type { Html } from "../views/parts.js";
import type { ContentsItem } from "../views/site.js";

/** More lines than this fill a window about twice. */
const MOST_UNFOLDED = 50;

interface Group {
  readonly heading: ContentsItem;
  readonly below: ContentsItem[];
}

function grouped(items: readonly ContentsItem[]): Group[] {
  const groups: Group[] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last && item.depth > last.heading.depth) last.below.push(item);
    else groups.push({ heading: item, below: [] });
  }
  return groups;
}

export function contentsHtml(items: readonly ContentsItem[]): Html | undefined {
  const named = items.filter(({ anchor, text }) => anchor && text);
  if (named.length < 2) return undefined;
  return renderTemplate("site/contents", { groups: grouped(named), isLong: named.length > MOST_UNFOLDED });
}
