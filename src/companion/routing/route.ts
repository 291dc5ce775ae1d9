// Chooses an executor and a reviewer for a contract. It reads no clock and looks for no program.
import { Failure } from "../../model/failure.js";
import { assigned, type LocalTools } from "../../model/local-tools.js";
import type { Settings } from "../../model/schemas/config.js";
import type { Taxonomy } from "../../model/schemas/routing.js";
import type { Fields } from "../../parse/fields.js";
import { deriveShape, requireKnown, type Shape, taxonomyOf } from "./shape.js";

export interface Candidate {
  readonly tool: string;
  readonly profile?: string;
  readonly family?: string;
  readonly reasoning?: string;
  readonly rank?: number;
  /** Why it cannot be chosen. */
  readonly rejections: readonly string[];
}

export interface ToolChoice extends Shape {
  readonly policyVersion: number;
  readonly executor?: Candidate;
  readonly reviewer?: Candidate;
  /** Best first. */
  readonly executors: readonly Candidate[];
  readonly reviewers: readonly Candidate[];
}

interface Need {
  readonly capabilities: readonly string[];
  readonly band?: string;
  readonly leastReasoning?: string;
  /** What the contract has already settled. */
  readonly tool?: string;
  readonly profile?: string;
  readonly reasoning?: string;
  readonly otherThan?: Candidate;
  readonly hasRationale: boolean;
}

const ROUTING_KEYS = [
  ...["policy_version", "zone", "axes", "complexity_band", "profile_tool", "profile", "reasoning_level"],
  ...["provenance", "rationale", "availability_provenance", "selector", "reconciliation", "previous"],
].map((name) => `routing_${name}`);

function rank({ tools }: Settings, taxonomy: Taxonomy, local: LocalTools, need: Need): Candidate[] {
  const depth = (level: string | undefined): number => taxonomy.reasoning_levels.indexOf(level ?? "");
  const { otherThan } = need;
  const candidates = Object.entries(tools ?? {}).flatMap(([tool, declared]): Candidate[] => {
    const family = declared?.family?.toLowerCase();
    const profiles = Object.entries(declared?.profiles ?? {});
    if (profiles.length === 0) return [{ tool, family, rejections: ["it declares no profile"] }];
    return profiles.map(([profile, spec]) => {
      const has = [...(declared?.capabilities ?? []), ...(spec.capabilities ?? [])];
      const lacks = need.capabilities.filter((capability) => !has.includes(capability));
      const reasoning = taxonomy.reasoning_levels.find(
        (level) =>
          spec.reasoning_levels.includes(level) &&
          depth(level) >= depth(need.leastReasoning) &&
          level === (need.reasoning ?? level),
      );
      const escalates = spec.requires_rationale || depth(reasoning) > depth(taxonomy.reasoning_escalation_threshold);
      const rejections = [
        need.tool && tool !== need.tool && `the contract assigns ${need.tool}`,
        need.profile && profile !== need.profile && `the contract assigns the profile ${need.profile}`,
        !local.enabled.includes(tool) && "it is not enabled in this checkout",
        local.profiles.get(tool)?.includes(profile) === false && "the profile is not enabled in this checkout",
        lacks.length > 0 && `it lacks ${lacks.join(", ")}`,
        need.band && !spec.complexity_bands.includes(need.band) && `it does not take ${need.band} work`,
        !reasoning &&
          `it has no reasoning level${need.reasoning ? ` ${need.reasoning}` : ""} at or above ${need.leastReasoning}`,
        escalates && !need.hasRationale && "it needs a written routing_rationale",
        otherThan && !(family && otherThan.family) && "its family or the executor's is not known",
        family && family === otherThan?.family && `it is of the executor's family, ${family}`,
      ].flatMap((reason) => reason || []);
      return { tool, profile, family, reasoning, rank: spec.preference_rank, rejections };
    });
  });
  // The sort is stable, so the order of declaration breaks a tie.
  return candidates.sort((left, right) => (left.rank ?? Number.MAX_VALUE) - (right.rank ?? Number.MAX_VALUE));
}

/** What the router wrote itself is no reason for an escalation, and may be written again. */
export const hasOwnRationale = (contract: Fields): boolean =>
  !/^(?:Routed: |$)/.test(contract.text("routing_rationale") ?? "");

/** With `afresh`, what the contract assigns is set aside. */
export function routeContract(settings: Settings, local: LocalTools, contract: Fields, afresh = false): ToolChoice {
  const taxonomy = taxonomyOf(settings);
  const keys = contract.extras().flatMap(([key]) => (key.startsWith("routing_") ? key : []));
  requireKnown("routing key", keys, ROUTING_KEYS);
  const shape = deriveShape(taxonomy, contract.word("routing_zone"), contract.texts("routing_axes"));
  const settled = (key: string): string | undefined => (afresh ? undefined : assigned(contract.word(key)));
  const [tool, reviewTool] = [settled("preferred_tool") ?? settled("routing_profile_tool"), settled("review_tool")];
  const agreed = {
    routing_complexity_band: shape.band,
    routing_policy_version: `${taxonomy.version}`,
    routing_profile_tool: tool,
  };
  for (const [key, value] of Object.entries(agreed))
    if ((settled(key) ?? value) !== value)
      throw new Failure(
        "usage",
        `The contract's ${key} is ${settled(key)}, but the rest of it gives ${value}.`,
        "Correct it, or route it again with: ai route apply --replace --reconciliation TEXT",
      );
  requireKnown("tool", [tool, reviewTool], Object.keys(settings.tools ?? {}));
  requireKnown("reasoning level", [settled("routing_reasoning_level")], taxonomy.reasoning_levels);

  const hasRationale = hasOwnRationale(contract);
  const first = (all: readonly Candidate[]) => all.find(({ rejections }) => rejections.length === 0);
  const executors = rank(settings, taxonomy, local, {
    capabilities: taxonomy.zones[shape.zone]?.required_capabilities ?? [],
    band: shape.band,
    leastReasoning: taxonomy.profile_preferences.complexity_reasoning[shape.band],
    tool,
    profile: settled("routing_profile"),
    reasoning: settled("routing_reasoning_level"),
    hasRationale,
  });
  const executor = first(executors);
  const reviewers = executor
    ? rank(settings, taxonomy, local, {
        capabilities: [taxonomy.review_capability ?? "independent_review"],
        leastReasoning: taxonomy.review_depth_floor?.[contract.word("risk") ?? ""],
        tool: reviewTool,
        otherThan: executor,
        hasRationale,
      })
    : [];
  return { ...shape, policyVersion: taxonomy.version, executor, reviewer: first(reviewers), executors, reviewers };
}
