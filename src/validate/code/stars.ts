// Narrows a module's `export * from` lines to those that may give a name, since an index file can have thousands.
import type { Module } from "../../model/code.js";
import { groupBy, lazy, rememberFor, unique } from "../../model/plain-data.js";

/** In the order in which the module names them. */
type FindStars = (module: Module, name: string) => readonly Module[];

/** Up to this many are all tried. */
const FEW_STARS = 20;

/** A Python module has no `exports`, and exports every name. */
function namesOf({ exports, symbols, bindings }: Module): string[] {
  return exports ? [...exports.keys()] : [...symbols.map(({ name }) => name), ...bindings.keys()];
}

export function starFinder(
  modules: readonly Module[],
  moduleAt: (from: Module, specifier: string) => Module | undefined,
): FindStars {
  const exportsByName = lazy(() => {
    const all = modules.flatMap((module) => namesOf(module).map((name) => ({ module, name })));
    return groupBy(all, ({ name }) => name);
  });
  const starsOf = rememberFor((module: Module) => {
    const targets = unique(module.stars.flatMap((specifier) => moduleAt(module, specifier) ?? []));
    return {
      targets,
      positions: new Map(targets.map((target, position) => [target, position])),
      withOwnStars: targets.filter(({ stars }) => stars.length > 0),
    };
  });
  return (module, name) => {
    const { targets, positions, withOwnStars } = starsOf(module);
    if (targets.length <= FEW_STARS) return targets;
    const exporters = (exportsByName().get(name) ?? []).map((found) => found.module);
    const likely = [...exporters.filter((exporter) => positions.has(exporter)), ...withOwnStars];
    return likely.sort((left, right) => (positions.get(left) ?? 0) - (positions.get(right) ?? 0));
  };
}
