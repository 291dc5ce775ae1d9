// A task's shape, held against the project's vocabulary, and the band that follows from it.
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

/** No vocabulary is ever assumed. */
export function taxonomyOf({ routing_taxonomy: taxonomy, tools }: Settings): Taxonomy {
  if (!taxonomy)
    throw new Failure("usage", "The configuration has no routing_taxonomy.", "Add one; the manual has an example.");
  const { complexity_bands: bands, profile_preferences: preferences, capability_tags: tags } = taxonomy;
  const rules = Object.values(bands.rules);
  const declared = Object.values(tools ?? {}).flatMap((tool): Tool[] => (tool ? [tool] : []));
  const profiles = declared.flatMap((tool) => Object.values(tool.profiles ?? {}));
  const uses: [what: string, used: (string | readonly string[] | null | undefined)[], known: string[]][] = [
    [
      "band",
      [bands.default, ...rules.map(({ band }) => band), ...profiles.map((one) => one.complexity_bands)],
      bands.order,
    ],
    ["band with a reasoning level", bands.order, Object.keys(preferences.complexity_reasoning)],
    ["axis level", rules.map((rule) => rule.at_or_above), taxonomy.axis_levels],
    ["axis", rules.map((rule) => rule.restrict_to_axes), Object.keys(taxonomy.axes)],
    [
      "reasoning level",
      [
        taxonomy.reasoning_escalation_threshold,
        ...Object.values({ ...preferences.complexity_reasoning }),
        ...Object.values(taxonomy.review_depth_floor ?? {}),
        ...profiles.map((one) => one.reasoning_levels),
      ],
      taxonomy.reasoning_levels,
    ],
  ];
  if (tags) {
    const needed = Object.values(taxonomy.zones).map((zone) => zone.required_capabilities);
    uses.push([
      "capability",
      [...needed, ...[...declared, ...profiles].map((one) => one.capabilities)],
      Object.keys(tags),
    ]);
  }
  for (const [what, used, known] of uses)
    requireKnown(
      `${what} in the configuration`,
      used.flatMap((one) => one ?? []),
      known,
    );
  return taxonomy;
}

/** `levels` are `AXIS=LEVEL`, one for every axis. Nothing is guessed from a title or a brief. */
export function deriveShape(taxonomy: Taxonomy, zone: string | undefined, levels: readonly string[]): Shape {
  const names = Object.keys(taxonomy.axes);
  const pairs = levels.map((typed) => {
    const [axis = "", level = ""] = typed.toLowerCase().split(/\s*[=:]\s*/);
    return [axis, level] as const;
  });
  const given = pairs.map(([axis]) => axis);
  requireKnown("zone", [zone], Object.keys(taxonomy.zones));
  requireKnown("axis", given, names);
  requireKnown(
    "axis level",
    pairs.map(([, level]) => level),
    taxonomy.axis_levels,
  );
  const twice = given.find((axis, at) => given.indexOf(axis) !== at);
  if (twice) throw new Failure("usage", `The axis ${twice} is given twice.`, "Keep one.");
  const missing = [...(zone ? [] : ["the zone"]), ...names.filter((axis) => !given.includes(axis))];
  if (!zone || missing.length > 0)
    throw new Failure(
      "usage",
      `The task's shape lacks ${missing.join(", ")}.`,
      `Give routing_zone (${Object.keys(taxonomy.zones).join(", ")}), and in routing_axes each AXIS=${taxonomy.axis_levels.join("|")}.`,
    );

  const axes = Object.fromEntries(pairs);
  const height = (level: string | undefined): number => taxonomy.axis_levels.indexOf(level ?? "");
  const { order, rules: declared, default: otherwise } = taxonomy.complexity_bands;
  const rules = Object.entries(declared).flatMap(([rule, { band, at_or_above, minimum_count, restrict_to_axes }]) => {
    const high = (restrict_to_axes ?? names).filter((axis) => height(axes[axis]) >= height(at_or_above));
    return high.length >= minimum_count ? { rule, band, axes: high } : [];
  });
  return { zone, axes, band: order.findLast((band) => rules.some((rule) => rule.band === band)) ?? otherwise, rules };
}
