// Matches typed words against names, for the graphs' finder and the lists' filters alike.
import { baseName, markdownName } from "../../src/model/paths.js";
import { fold } from "../../src/search/keys.js";

/** What something is known by, without case or accents. */
export type Names = readonly string[];

export interface Findable {
  readonly title: string;
  readonly id?: string;
  readonly path?: string;
  readonly tags?: readonly string[];
}

const MATCHES_BEST_FIRST = ["whole", "beginning", "words"] as const;
type Match = (typeof MATCHES_BEST_FIRST)[number];

export const namesOf = (texts: readonly (string | null | undefined)[]): Names => texts.map((text) => fold(text ?? ""));

/** Names match if each word of the query is in one of them. Punctuation counts, so `C++` does not find `C#`. */
export function matcherFor(query: string): (names: Names) => Match | undefined {
  const phrase = fold(query).trim();
  const words = phrase.split(/\s+/);
  return (names) => {
    if (!words.every((word) => names.some((name) => name.includes(word)))) return undefined;
    if (names.includes(phrase)) return "whole";
    return names.some((name) => name.startsWith(phrase)) ? "beginning" : "words";
  };
}

/** Indexes of the nodes that match, best first. Among equals, a title or an id counts for more than a tag or a file. */
export function findNodes(nodes: readonly Findable[], query: string): number[] {
  if (!query.trim()) return [];
  const match = matcherFor(query);
  const own = nodes.map(({ title, id }) => match(namesOf([title, id])));
  const any = nodes.map(({ title, id, path = "", tags = [] }) =>
    match(namesOf([title, id, path, baseName(path), markdownName(path), ...tags])),
  );
  return MATCHES_BEST_FIRST.flatMap((kind) => {
    const found = [...nodes.keys()].filter((node) => any[node] === kind);
    return [...found.filter((node) => own[node] === kind), ...found.filter((node) => own[node] !== kind)];
  });
}
