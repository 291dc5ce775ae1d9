// The tags that a browser knows and our pages do not allow, by what becomes of them in another generator's pages.

/** `hidden`: it goes, with all in it. `drawing`: a marker takes its place. `embed`: a link does. `unwrapped`: what it holds stays. */
export type Fate = "hidden" | "drawing" | "embed" | "unwrapped";

const TAGS: Readonly<Record<Fate, string>> = {
  hidden: "base datalist head link meta param script select style textarea title track",
  drawing: "canvas svg",
  embed: "embed iframe object",
  unwrapped: `address area article aside bdi big body button data dialog fieldset font footer form header hgroup
    html input label legend main map menu meter nav nobr noscript option output progress search slot template time`,
};

const FATES = new Map(
  Object.entries(TAGS).flatMap(([fate, names]) => names.split(/\s+/).map((name) => [name, fate as Fate])),
);

export const fateOf = (name: string): Fate | undefined => FATES.get(name);

/** What these hold is not Markdown. */
export const isOpaque = (name: string): boolean => fateOf(name) === "hidden" || fateOf(name) === "drawing";
