// Chooses an executor and a reviewer for a contract. It reads no clock and looks for no program.
import { Failure } from "../../model/failure.js";
import { assigned, type LocalTools } from "../../model/local-tools.js";
import type { Settings } from "../../model/schemas/config.js";
import type { Taxonomy, Tool } from "../../model/schemas/routing.js";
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

/** What the work asks of a tool. */
interface Need {
  readonly capabilities: readonly string[];
  readonly band?: string;
  readonly leastReasoning?: string;
  /** What the contract has already settled. */
  readonly tool?: string;
  readonly profile?: string;
  readonly reasoning?: string;
  /** For a reviewer: the executor, whose family it must not share. */
  readonly otherThan?: Candidate;
  readonly hasRationale: boolean;
}

type Profile = NonNullable<Tool["profiles"]>[string];

/** The project's vocabulary and tools, and which of those this checkout has enabled. */
interface Options {
  readonly taxonomy: Taxonomy;
  readonly tools: NonNullable<Settings["tools"]>;
  readonly local: LocalTools;
}

const ROUTING_KEYS = [
  "routing_policy_version",
  "routing_zone",
  "routing_axes",
  "routing_complexity_band",
  "routing_profile_tool",
  "routing_profile",
  "routing_reasoning_level",
  "routing_provenance",
  "routing_rationale",
  "routing_availability_provenance",
  "routing_selector",
  "routing_reconciliation",
  "routing_previous",
];

const depthOf = (taxonomy: Taxonomy, level: string | undefined): number =>
  taxonomy.reasoning_levels.indexOf(level ?? "");

/** The least of the profile's reasoning levels that is enough. Where the contract names a level, only that one counts. */
function chooseReasoning(taxonomy: Taxonomy, spec: Profile, need: Need): string | undefined {
  const least = depthOf(taxonomy, need.leastReasoning);
  const enough = taxonomy.reasoning_levels.filter(
    (level) => spec.reasoning_levels.includes(level) && depthOf(taxonomy, level) >= least,
  );
  return need.reasoning === undefined ? enough[0] : enough.find((level) => level === need.reasoning);
}

function assess(
  { taxonomy, tools, local }: Options,
  need: Need,
  tool: string,
  profile: string,
  spec: Profile,
): Candidate {
  const family = tools[tool]?.family?.toLowerCase();
  const capabilities = [...(tools[tool]?.capabilities ?? []), ...(spec.capabilities ?? [])];
  const lacks = need.capabilities.filter((capability) => !capabilities.includes(capability));
  const reasoning = chooseReasoning(taxonomy, spec, need);
  const escalates = depthOf(taxonomy, reasoning) > depthOf(taxonomy, taxonomy.reasoning_escalation_threshold);
  const enabledProfiles = local.profiles.get(tool);

  const rejections: string[] = [];
  if (need.tool && tool !== need.tool) rejections.push(`the contract assigns ${need.tool}`);
  if (need.profile && profile !== need.profile) rejections.push(`the contract assigns the profile ${need.profile}`);
  if (!local.enabled.includes(tool)) rejections.push("it is not enabled in this checkout");
  if (enabledProfiles && !enabledProfiles.includes(profile))
    rejections.push("the profile is not enabled in this checkout");
  if (lacks.length > 0) rejections.push(`it lacks ${lacks.join(", ")}`);
  if (need.band && !spec.complexity_bands.includes(need.band)) rejections.push(`it does not take ${need.band} work`);
  if (!reasoning) {
    const level = need.reasoning ? `level ${need.reasoning}` : "level";
    rejections.push(`it has no reasoning ${level} at or above ${need.leastReasoning}`);
  }
  if ((spec.requires_rationale || escalates) && !need.hasRationale)
    rejections.push("it needs a written routing_rationale");
  if (need.otherThan) {
    if (!family || !need.otherThan.family) rejections.push("its family or the executor's is not known");
    else if (family === need.otherThan.family) rejections.push(`it is of the executor's family, ${family}`);
  }
  return { tool, profile, family, reasoning, rank: spec.preference_rank, rejections };
}

/** Every profile of every tool, best first. */
function rank(options: Options, need: Need): Candidate[] {
  const candidates: Candidate[] = [];
  for (const [tool, declared] of Object.entries(options.tools)) {
    const profiles = Object.entries(declared?.profiles ?? {});
    if (profiles.length === 0)
      candidates.push({ tool, family: declared?.family?.toLowerCase(), rejections: ["it declares no profile"] });
    for (const [profile, spec] of profiles) candidates.push(assess(options, need, tool, profile, spec));
  }
  // The sort is stable, so the order of declaration breaks a tie.
  return candidates.sort((left, right) => (left.rank ?? Number.MAX_VALUE) - (right.rank ?? Number.MAX_VALUE));
}

const isEligible = ({ rejections }: Candidate): boolean => rejections.length === 0;

/** What the router wrote itself is no reason for an escalation, and may be written again. */
export function hasOwnRationale(contract: Fields): boolean {
  const rationale = contract.text("routing_rationale");
  return rationale !== undefined && !rationale.startsWith("Routed: ");
}

/** With `afresh`, what the contract assigns is set aside. */
export function routeContract(settings: Settings, local: LocalTools, contract: Fields, afresh = false): ToolChoice {
  const taxonomy = taxonomyOf(settings);
  const options = { taxonomy, tools: settings.tools ?? {}, local };
  const keys = contract.extras().map(([key]) => key);
  const routingKeys = keys.filter((key) => key.startsWith("routing_"));
  requireKnown("routing key", routingKeys, ROUTING_KEYS);
  const shape = deriveShape(taxonomy, contract.word("routing_zone"), contract.texts("routing_axes"));

  const settled = (key: string): string | undefined => (afresh ? undefined : assigned(contract.word(key)));
  function requireAgreement(key: string, derived: string | undefined): void {
    const written = settled(key);
    if (written === undefined || written === derived) return;
    throw new Failure(
      "usage",
      `The contract's ${key} is ${written}, but the rest of it gives ${derived}.`,
      "Correct it, or route it again with: ai route apply --replace --reconciliation TEXT",
    );
  }
  const tool = settled("preferred_tool") ?? settled("routing_profile_tool");
  const reviewTool = settled("review_tool");
  const reasoning = settled("routing_reasoning_level");
  requireAgreement("routing_complexity_band", shape.band);
  requireAgreement("routing_policy_version", String(taxonomy.version));
  requireAgreement("routing_profile_tool", tool);
  requireKnown("tool", [tool, reviewTool], Object.keys(options.tools));
  requireKnown("reasoning level", [reasoning], taxonomy.reasoning_levels);

  const hasRationale = hasOwnRationale(contract);
  const executors = rank(options, {
    capabilities: taxonomy.zones[shape.zone]?.required_capabilities ?? [],
    band: shape.band,
    leastReasoning: taxonomy.profile_preferences.complexity_reasoning[shape.band],
    tool,
    profile: settled("routing_profile"),
    reasoning,
    hasRationale,
  });
  const executor = executors.find(isEligible);
  const review: Need = {
    capabilities: [taxonomy.review_capability ?? "independent_review"],
    leastReasoning: taxonomy.review_depth_floor?.[contract.word("risk") ?? ""],
    tool: reviewTool,
    otherThan: executor,
    hasRationale,
  };
  const reviewers = executor ? rank(options, review) : [];
  const reviewer = reviewers.find(isEligible);
  return { ...shape, policyVersion: taxonomy.version, executor, reviewer, executors, reviewers };
}
