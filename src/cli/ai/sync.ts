import { writes } from "../../adapters/reconcile.js";
import { locked } from "../../companion/access.js";
import { openPlane, type Plane } from "../../companion/open.js";
import { type Imported, importFiles, planSync, privateFiles, type SyncPlan } from "../../companion/setup/sync.js";
import { applyPlan, manifestAfter } from "../../companion/setup/writer.js";
import { EXIT, Failure } from "../../model/failure.js";
import { count, listSome } from "../../model/wording.js";
import type { Invocation, Outcome } from "../command.js";
import { paint, say } from "../terminal.js";
import { printSteps, stepData } from "./print-steps.js";

const MOST_NAMED = 10;

function synchronise(plane: Plane, importing: boolean): Promise<{ plan: SyncPlan; imported: Imported[] }> {
  return locked(plane, async () => {
    const imported = importing ? importFiles(plane.folder, planSync(plane)) : [];
    const plan = planSync(plane);
    applyPlan(plane.folder, plan);
    return { plan, imported };
  });
}

export default async function run({
  directory,
  options,
}: Invocation<{ plan?: boolean; check?: boolean; import?: boolean }>): Promise<Outcome> {
  const looking = options.plan || options.check;
  if (looking && options.import) throw new Failure("usage", "--import writes, so it cannot go with --plan or --check.");
  const plane = openPlane(directory);
  const { plan, imported } = looking
    ? { plan: planSync(plane), imported: [] }
    : await synchronise(plane, options.import ?? false);
  const { steps, ignored } = plan;
  const withheld = privateFiles(plane.folder, plan);
  const [changed, spared] = [steps.filter(writes), steps.filter(({ action }) => action === "spare")];
  const drift = changed.length + spared.length > 0 || manifestAfter(plane.folder, plan).changes;
  const warnings = steps.flatMap(({ path, wanted: { content, limit } = {} }) =>
    content && limit && content.length > limit
      ? `${path} has ${content.length} bytes, and a tool reads only ${limit}. Shorten .ai/instructions.md.`
      : [],
  );
  const summary =
    steps.length === 0
      ? "No tool is enabled. Name some under extensions.enabled: claude, codex, gemini, antigravity, cursor, copilot."
      : !drift
        ? `${count(steps.length, "file is", "files are")} up to date.`
        : looking
          ? `${changed.length > 0 ? count(changed.length, "file") : "The manifest"} would change. Run: ai sync`
          : `Changed ${count(changed.length, "file")}.`;
  return {
    exit: (options.check ? drift : !options.plan && spared.length > 0) ? EXIT.conflict : EXIT.success,
    data: { steps: stepData(steps), imported, ignored, withheld, drift, warnings },
    print() {
      for (const { path, into, kept } of imported)
        say(`import ${path}`, into && ` into ${into}`, paint("dim", ` (kept whole as ${kept})`));
      printSteps(steps, options.plan);
      if (ignored.length > 0) say(paint("yellow", `Left out what git ignores: ${listSome(ignored, MOST_NAMED)}.`));
      for (const warning of warnings) say(paint("yellow", warning));
      if (changed.length > 0 || spared.length === 0) say(summary);
      if (spared.length > 0)
        say(
          `${count(spared.length, "file was", "files were")} not overwritten.`,
          spared.some(({ path, wanted }) => wanted && !withheld.includes(path)) &&
            " `ai sync --import` moves what they say into .ai/.",
        );
      if (withheld.length > 0)
        say(
          `--import passes over what git ignores: ${listSome(withheld, MOST_NAMED)}. Move each out of the way yourself.`,
        );
    },
  };
}
