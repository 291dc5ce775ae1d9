// `ai doctor`: looks, and changes nothing.
import { join } from "node:path";
import { loadExtensions } from "../../adapters/enabled-extensions.js";
import { writes } from "../../adapters/reconcile.js";
import { INDEXERS, type Package } from "../../model/code.js";
import { groupBy } from "../../model/collections.js";
import { Failure } from "../../model/failure.js";
import { LOCAL_FOLDER, PLANE, PLANE_CONFIG } from "../../model/paths.js";
import { LOG_FILE } from "../../model/task-folder.js";
import { count, listSome } from "../../model/wording.js";
import { listedReader } from "../../project/linked-files.js";
import { openProject, type Project } from "../../project/project.js";
import { readTask } from "../../project/task-sources.js";
import { loadCode } from "../../reader/load.js";
import { openCheckout } from "../../repo/checkout.js";
import { listFolder } from "../../repo/files.js";
import { askGit, wouldIgnore } from "../../repo/git.js";
import { listFiles, listProducts } from "../../repo/listing.js";
import { findRoot, type Root } from "../../repo/root.js";
import { listTaskFolders } from "../../repo/task-folders.js";
import { findPackages } from "../../validate/code/packages.js";
import { readLocalTools } from "../agents/tools.js";
import { isLockHeld } from "../disk/lock.js";
import { findProgram } from "../environment.js";
import { planSync } from "./sync.js";
import { manifestAfter } from "./writer.js";

interface Finding {
  readonly status: "ok" | "warn" | "fail";
  readonly detail: string;
  readonly fix?: string;
}

const ok = (detail: string): Finding => ({ status: "ok", detail });
const warn = (detail: string, fix: string): Finding => ({ status: "warn", detail, fix });
const fail = (detail: string, fix?: string): Finding => ({ status: "fail", detail, fix });
const atLeast = (version: string, least: string): boolean => version.localeCompare(least, "en", { numeric: true }) >= 0;

async function checkGit({ folder }: Root): Promise<Finding> {
  const version = /\d[\d.]*/.exec((await askGit(folder, ["version"])) ?? "")?.[0];
  if (!version || !atLeast(version, "2.30"))
    return fail(version ? `git ${version} is too old.` : "There is no git on PATH.", "Install git 2.30 or later.");
  const { shallow, defaultBranch } = await openCheckout(folder, "");
  if (shallow)
    return warn(`git ${version}, in a shallow clone.`, "The gate needs the merge base: git fetch --unshallow");
  return ok(`git ${version}${defaultBranch ? `; the default branch is ${defaultBranch}` : ""}.`);
}

function checkGenerated(project: Project): Finding {
  const plan = planSync(project);
  const named = (chosen: typeof plan.steps): string => listSome(chosen.map(({ path }) => path));
  const [spared, stale] = [plan.steps.filter(({ action }) => action === "spare"), plan.steps.filter(writes)];
  if (spared.length > 0) return warn(`Written or edited by hand: ${named(spared)}.`, "ai sync --import");
  if (stale.length > 0 || manifestAfter(project.folder, plan).changes)
    return warn(`Out of date: ${named(stale) || plan.manifest}.`, "ai sync");
  const { hooks, hook_command: command } = project.config.settings.sync ?? {};
  if (hooks && !command && !findProgram("ai"))
    return warn("The hooks call `ai`, which is not on PATH.", "Install casefile globally, or set sync.hook_command.");
  return ok(`${count(plan.steps.length, "generated file")} match the manifest and their sources.`);
}

function checkLocks({ folder }: Root): Finding[] {
  const locks = listFolder(join(folder, LOCAL_FOLDER)).filter(({ name }) => name.endsWith(".lock"));
  const found = locks.map(({ name }) => {
    return isLockHeld(folder, name.slice(0, -".lock".length))
      ? ok(`${name} is held by a running command.`)
      : warn(`${name} was left by a command that was killed.`, "Nothing: the next command takes it over.");
  });
  return found.length > 0 ? found : [ok("None is held.")];
}

function checkLogs({ folder: root }: Root): Finding[] {
  const tasks = listTaskFolders(root).map((folder) => readTask(root, folder, (name) => name === LOG_FILE));
  const broken = tasks.flatMap(({ id, log }) =>
    log.fault ? fail(`${id}: ${log.fault.message}`, `Restore its log from git. Then: ai audit verify ${id}`) : [],
  );
  return broken.length > 0 ? broken : [ok(`${count(tasks.length, "task")}, with no broken log.`)];
}

async function checkMode({ folder }: Root): Promise<Finding> {
  const products = listProducts(folder);
  const own =
    products.length > 0 ? ` ${listSome(products)} ${products.length > 1 ? "have their" : "has its"} own git.` : "";
  if (await wouldIgnore(folder, PLANE_CONFIG))
    return ok(`Local: git ignores ${PLANE}/, so the plane is this machine's alone.${own}`);
  if (await askGit(folder, ["ls-tree", "HEAD", "--", PLANE_CONFIG])) return ok(`Shared: the plane is committed.${own}`);
  return warn(`The plane is not committed, so the gate uses the default policy.${own}`, `Commit ${PLANE}/.`);
}

async function checkProducts(root: Root): Promise<Finding[]> {
  const { files } = await listFiles(root);
  const packages = findPackages(files, listedReader(root.folder, new Set(files)));
  const modules =
    packages.length > 0 ? [...((await loadCode(openProject(root.folder), false))?.files.values() ?? [])] : [];
  function describe(name: string, all: readonly Package[]): Finding {
    const { ecosystem, product } = all[0] as Package;
    const [indexer, named] = [INDEXERS[ecosystem], `${name}: ${listSome(all.map((one) => one.name))}.`];
    if (!indexer) return ok(`${named} Its language has no index.`);
    const own = modules.filter(({ path }) => indexer.files.test(path) && (!product || path.startsWith(`${product}/`)));
    const skipped = own.flatMap(({ path, fault }) => (fault ? `${path} (${fault})` : []));
    const state = `${named} ${indexer.name}: ${count(own.length - skipped.length, "file")} indexed.`;
    return skipped.length > 0
      ? warn(`${state} Skipped: ${listSome(skipped)}`, "Mend them, or list them in docs.exclude.")
      : ok(state);
  }
  const found = [...groupBy(packages, ({ product, ecosystem }) => `${product || "The root"} (${ecosystem})`)].map(
    ([name, all]) => {
      const broken = all.find(({ fault }) => fault);
      return broken ? warn(`${broken.manifest} cannot be read: ${broken.fault}`, "Mend it.") : describe(name, all);
    },
  );
  return found.length > 0 ? found : [ok("No package.json, pyproject.toml, Cargo.toml or go.mod.")];
}

export async function examine(directory: string): Promise<(Finding & { check: string })[]> {
  const root = findRoot(directory);
  const { node } = process.versions;
  const checks: Record<string, () => Finding | Finding[] | Promise<Finding | Finding[]>> = {
    node: () =>
      atLeast(node, "20.19") ? ok(`Node ${node}.`) : fail(`Node ${node} is too old.`, "Install Node 20.19 or later."),
    git: () => checkGit(root),
    ...(root.hasPlane
      ? {
          configuration: () =>
            ok(
              `Valid: ${
                openProject(directory)
                  .config.layers.map(({ source }) => source.path)
                  .join(", ") || "the defaults"
              }.`,
            ),
          extensions: () =>
            ok(
              `Enabled: ${
                loadExtensions(openProject(directory))
                  .map(({ id }) => id)
                  .join(", ") || "none"
              }.`,
            ),
          manifest: () => checkGenerated(openProject(directory)),
          tools: () => ok(`Enabled here: ${readLocalTools(openProject(directory)).enabled.join(", ") || "none"}.`),
          locks: () => checkLocks(root),
          logs: () => checkLogs(root),
          workspace: () => checkMode(root),
        }
      : { plane: () => fail("There is no plane (.ai/) here or above.", "ai init") }),
    products: () => checkProducts(root),
  };
  const findings: (Finding & { check: string })[] = [];
  for (const [check, look] of Object.entries(checks)) {
    const found = await Promise.resolve()
      .then(look)
      .catch((error) => (error instanceof Failure ? fail(error.message, error.fix) : Promise.reject(error)));
    // One cause, such as the configuration, may stop several checks.
    for (const one of [found].flat())
      if (one.status !== "fail" || !findings.some(({ detail }) => detail === one.detail))
        findings.push({ check, ...one });
  }
  return findings;
}
