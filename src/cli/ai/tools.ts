import {
  configureTools,
  defaultTool,
  readLocalTools,
  type ToolChoices,
  toolNames,
} from "../../companion/agents/tools.js";
import { findProgram } from "../../companion/environment.js";
import { openPlane } from "../../companion/open.js";
import { TOOL_ROLES } from "../../model/local-tools.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";

function detect(program: string | undefined): { state: string; reason: string } {
  if (!program) return { state: "unknown", reason: "it has no program to look for" };
  return findProgram(program)
    ? { state: "present", reason: `${program} is on PATH` }
    : { state: "absent", reason: `${program} is not on PATH` };
}

export function list({ directory, options }: Invocation<{ detect?: boolean }>): Outcome {
  const plane = openPlane(directory);
  const local = readLocalTools(plane);
  const { settings, policy } = plane.config;
  const tools = toolNames(plane).map((name) => {
    const { dispatch, profiles } = settings.tools?.[name] ?? {};
    return {
      name,
      family: policy.families.get(name),
      enabled: local.enabled.includes(name),
      lane: dispatch?.exec ? "exec" : dispatch?.deeplink ? "deeplink" : "manual",
      profiles: local.profiles.get(name) ?? Object.keys(profiles ?? {}),
      defaultFor: TOOL_ROLES.filter((role) => defaultTool(plane, local, role) === name),
      detected: options.detect ? detect(dispatch?.exec?.argv[0]) : undefined,
    };
  });
  const autoDispatch = settings.defaults?.auto_dispatch ?? false;
  return {
    data: { tools, autoDispatch },
    print() {
      const width = Math.max(...tools.map(({ name }) => name.length));
      for (const { name, family, enabled, lane, profiles, defaultFor, detected } of tools)
        say(
          paint("bold", name.padEnd(width)),
          enabled ? paint("green", "  enabled    ") : "  supported  ",
          `${family ?? "no family"}, ${lane}`,
          profiles.length > 0 && `; profiles ${profiles.join(", ")}`,
          defaultFor.length > 0 && `; default for ${defaultFor.join(", ")}`,
          detected && `; ${detected.state}: ${detected.reason}`,
        );
      say(`The project ${autoDispatch ? "lets" : "does not let"} casefile start these programs.`);
      if (local.enabled.length === 0)
        say("None is enabled here. Run: ai tools configure --enable TOOL --default-tool TOOL");
    },
  };
}

export function configure(invocation: Invocation<ToolChoices>): Outcome {
  configureTools(openPlane(invocation.directory), invocation.options);
  return list({ ...invocation, options: {} });
}
