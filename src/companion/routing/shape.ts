// A task's shape (its zone, and its level on each axis), and the band of complexity that follows from it.
import { Failure } from "../../model/failure.js";
import type { Settings } from "../../model/schemas/config.js";
import type { Taxonomy, Tool } from "../../model/schemas/routing.js";
import { suggest } from "../../model/wording.js";

export interface Shape {
  readonly zone: string;
  readonly axes: Readonly<Record<string, string>>;
  readonly band: string;
  /** Each rule that matches, with the axes that make it so. */
  readonly rules: readonly { readonly rule: string; readonly band: string; readonly axes: readonly string[] }[];
}

export function requireKnown(what: string, values: Iterable<string | undefined>, known: readonly string[]): void {
  for (const value of values)
    if (value !== undefined && !known.includes(value))
      throw new Failure(
        "usage",
        `"${value}" is not a known ${what}.`,
        suggest(value, known, `Use one of: ${known.join(", ")}.`),
      );
}

/** Throws if the taxonomy or a tool uses a word that the taxonomy does not define. */
function requireDefinedWords(taxonomy: Taxonomy, tools: readonly Tool[]): void {
  const check = (what: string, used: readonly string[], known: readonly string[]): void =>
    requireKnown(`${what} in the configuration`, used, known);
  const bands = taxonomy.complexity_bands;
  const reasoningByBand = taxonomy.profile_preferences.complexity_reasoning;
  const rules = Object.values(bands.rules);
  const profiles = tools.flatMap((tool) => Object.values(tool.profiles ?? {}));

  const usedBands = [
    bands.default,
    ...rules.map(({ band }) => band),
    ...profiles.flatMap((one) => one.complexity_bands),
  ];
  check("band", usedBands, bands.order);
  check("band with a reasoning level", bands.order, Object.keys(reasoningByBand));
  const usedLevels = rules.map((rule) => rule.at_or_above);
  check("axis level", usedLevels, taxonomy.axis_levels);
  const usedAxes = rules.flatMap((rule) => rule.restrict_to_axes ?? []);
  check("axis", usedAxes, Object.keys(taxonomy.axes));
  const usedReasoning = [
    taxonomy.reasoning_escalation_threshold,
    ...Object.values(reasoningByBand),
    ...Object.values(taxonomy.review_depth_floor ?? {}),
    ...profiles.flatMap((one) => one.reasoning_levels),
  ];
  check("reasoning level", usedReasoning, taxonomy.reasoning_levels);
  if (!taxonomy.capability_tags) return;
  const needed = Object.values(taxonomy.zones).flatMap((zone) => zone.required_capabilities);
  const offered = [...tools, ...profiles].flatMap((one) => one.capabilities ?? []);
  check("capability", [...needed, ...offered], Object.keys(taxonomy.capability_tags));
}

/** The project's vocabulary for routing. There is no built-in one. */
export function taxonomyOf({ routing_taxonomy: taxonomy, tools }: Settings): Taxonomy {
  if (!taxonomy)
    throw new Failure("usage", "The configuration has no routing_taxonomy.", "Add one; the manual has an example.");
  const declared = Object.values(tools ?? {}).filter((tool) => tool !== null && tool !== undefined);
  requireDefinedWords(taxonomy, declared);
  return taxonomy;
}

/** From `AXIS=LEVEL` texts to the level of each axis. */
function readAxes(taxonomy: Taxonomy, typed: readonly string[]): Record<string, string> {
  const pairs = typed.map((text) => {
    const [axis = "", level = ""] = text.toLowerCase().split(/\s*[=:]\s*/);
    return [axis, level] as const;
  });
  const axes = pairs.map(([axis]) => axis);
  const levels = pairs.map(([, level]) => level);
  requireKnown("axis", axes, Object.keys(taxonomy.axes));
  requireKnown("axis level", levels, taxonomy.axis_levels);
  const twice = axes.find((axis, at) => axes.indexOf(axis) !== at);
  if (twice) throw new Failure("usage", `The axis ${twice} is given twice.`, "Keep one.");
  return Object.fromEntries(pairs);
}

function matchingRules(taxonomy: Taxonomy, axes: Shape["axes"]): Shape["rules"] {
  const height = (level: string | undefined): number => taxonomy.axis_levels.indexOf(level ?? "");
  const matching = [];
  for (const [name, rule] of Object.entries(taxonomy.complexity_bands.rules)) {
    const counted = rule.restrict_to_axes ?? Object.keys(taxonomy.axes);
    const high = counted.filter((axis) => height(axes[axis]) >= height(rule.at_or_above));
    if (high.length >= rule.minimum_count) matching.push({ rule: name, band: rule.band, axes: high });
  }
  return matching;
}

/** `levels` are `AXIS=LEVEL`, one for every axis. Nothing is guessed from a title or a brief. */
export function deriveShape(taxonomy: Taxonomy, zone: string | undefined, levels: readonly string[]): Shape {
  const zones = Object.keys(taxonomy.zones);
  requireKnown("zone", [zone], zones);
  const axes = readAxes(taxonomy, levels);
  const missing = Object.keys(taxonomy.axes).filter((axis) => !Object.hasOwn(axes, axis));
  if (!zone) missing.unshift("the zone");
  if (!zone || missing.length > 0)
    throw new Failure(
      "usage",
      `To choose a tool, the contract must give ${missing.join(", ")}.`,
      `In task.yaml, give routing_zone (${zones.join(", ")}), and in routing_axes each AXIS=${taxonomy.axis_levels.join("|")}.`,
    );

  const rules = matchingRules(taxonomy, axes);
  const bands = taxonomy.complexity_bands;
  const highest = bands.order.findLast((band) => rules.some((rule) => rule.band === band));
  return { zone, axes, band: highest ?? bands.default, rules };
}
