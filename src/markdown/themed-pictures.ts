// Pictures for one colour scheme. A browser would choose by the system's scheme, so each gets a class that follows the site's.
import type { Element, ElementContent } from "hast";

const SCHEMES = ["light", "dark"] as const;
type Scheme = (typeof SCHEMES)[number];

/** As Material for MkDocs and GitHub mark a picture, or the link around it. */
const SCHEME_FRAGMENT = /#(?:only-(light|dark)|gh-(light|dark)-mode-only)$/;
const SCHEME_CONDITION = /\(\s*prefers-color-scheme\s*:\s*([\w-]+)\s*\)/gi;
const ALWAYS = "(min-width: 0)";
const NEVER = "(max-width: 0)";

/** The class that shows an element in the scheme that its address names. */
export function schemeClass(url: string): string | undefined {
  const match = SCHEME_FRAGMENT.exec(url);
  return match ? `only-${match[1] ?? match[2]}` : undefined;
}

const isTag = (node: ElementContent, name: string): node is Element => node.type === "element" && node.tagName === name;

/** A link is hidden with its picture, or the keyboard would stop at nothing. `url` is left without the mark. */
export function readThemedLink({ children }: Element, url: string): { url: string; className?: string } {
  const [picture, other] = children.filter((node) => node.type !== "text" || node.value.trim());
  const holdsOnlyPicture = picture && !other && isTag(picture, "img");
  // Around words, `#only-dark` may name a heading.
  const isMarked = holdsOnlyPicture || url.endsWith("-mode-only");
  const className = isMarked ? schemeClass(url) : undefined;
  if (className) return { url: url.replace(SCHEME_FRAGMENT, ""), className };
  return { url, className: holdsOnlyPicture ? schemeClass(String(picture.properties.src)) : undefined };
}

/** The queries of a source that can hold in a scheme, with the question of the scheme answered. */
function queriesIn(source: Element, scheme: Scheme): string[] {
  const media = String(source.properties.media || ALWAYS);
  const answered = media.replace(SCHEME_CONDITION, (_, named) => (named.toLowerCase() === scheme ? ALWAYS : NEVER));
  const queries = answered.split(",").map((query) => query.trim());
  return queries.filter((query) => !query.includes(NEVER) || /\b(?:not|or)\b/i.test(query));
}

function pictureIn(scheme: Scheme, sources: readonly Element[], image: Element): Element {
  const children: Element[] = [];
  let shown = image;
  for (const source of sources) {
    const queries = queriesIn(source, scheme);
    if (queries.includes(ALWAYS)) {
      const { srcSet, width = image.properties.width, height = image.properties.height } = source.properties;
      shown = { ...source, tagName: "img", properties: { ...image.properties, src: undefined, srcSet, width, height } };
      break;
    }
    if (queries.length > 0)
      children.push({ ...source, properties: { ...source.properties, media: queries.join(", ") } });
  }
  const properties = { className: [`only-${scheme}`] };
  return { type: "element", tagName: "picture", properties, children: [...children, shown] };
}

const namesScheme = ({ properties }: Element): boolean => String(properties.media).search(SCHEME_CONDITION) >= 0;

/** A `<picture>` for each scheme, and the files that neither shows, which are only checked. Undefined if no source names a scheme. */
export function readThemedPicture(picture: Element): { shown: Element; unshown: Element[] } | undefined {
  if (picture.tagName !== "picture") return undefined;
  const sources = picture.children.filter((node) => isTag(node, "source"));
  const image = picture.children.find((node) => isTag(node, "img"));
  if (!image || !sources.some(namesScheme)) return undefined;
  const files = new Set<ElementContent>([...sources, image]);
  const pictures = SCHEMES.map((scheme) => pictureIn(scheme, sources, image));
  const shownPlaces = new Set(pictures.flatMap(({ children }) => children.map(({ position }) => position)));
  const rest = picture.children.filter((node) => !files.has(node));
  return {
    shown: { ...picture, tagName: "span", children: [...pictures, ...rest] },
    unshown: [...sources, image].filter(({ position }) => !shownPlaces.has(position)),
  };
}
