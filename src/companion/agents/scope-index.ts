// Tasks by where their targets start, so that a scope is compared only with those that lie above or below it.
import { unique } from "../../model/plain-data.js";
import type { Scope } from "../../validate/scope.js";
import { findOverlap, fixedStartsOf } from "../../validate/scope-overlap.js";

export interface ScopeIndex<Item> {
  readonly items: readonly Item[];
  add(item: Item): void;
  /** The first that was added, of those that may change a file which this scope may too. */
  firstOverlap(scope: Scope): Item | undefined;
}

/** The root, each folder on the way, and the start itself. */
function stepsTo(start: readonly string[]): string[] {
  return Array.from({ length: start.length + 1 }, (_, length) => start.slice(0, length).join("/"));
}

function note(places: Map<string, number[]>, path: string, place: number): void {
  const known = places.get(path);
  if (known) known.push(place);
  else places.set(path, [place]);
}

export function scopeIndex<Item extends { readonly scope: Scope }>(): ScopeIndex<Item> {
  const items: Item[] = [];
  const startingAt = new Map<string, number[]>();
  const startingWithin = new Map<string, number[]>();

  function add(item: Item): void {
    for (const start of fixedStartsOf(item.scope)) {
      note(startingAt, start.join("/"), items.length);
      for (const step of stepsTo(start)) note(startingWithin, step, items.length);
    }
    items.push(item);
  }

  function firstOverlap(scope: Scope): Item | undefined {
    const starts = fixedStartsOf(scope);
    const above = starts.flatMap(stepsTo).flatMap((step) => startingAt.get(step) ?? []);
    const below = starts.flatMap((start) => startingWithin.get(start.join("/")) ?? []);
    const places = unique([...above, ...below]).sort((one, other) => one - other);
    return places.map((place) => items[place] as Item).find((item) => findOverlap(scope, item.scope));
  }

  return { items, add, firstOverlap };
}
