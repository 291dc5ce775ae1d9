// Which packages a change can affect, and which are to be checked for it.
import { type Ecosystem, languageOf, MANIFESTS, type Package } from "../../model/code.js";
import type { Verification } from "../../model/events.js";
import { baseName, folderOf, foldersAround, isDocument, LOCKFILE, PLANE } from "../../model/paths.js";
import { groupBy, rememberFor, unique } from "../../model/plain-data.js";

export const isInPackage = ({ folder }: Package, path: string): boolean => !folder || path.startsWith(`${folder}/`);

const byFolder = rememberFor((packages: readonly Package[]) => groupBy(packages, ({ folder }) => folder));

/** The packages that hold the path, from the innermost out. */
export function packagesAround(packages: readonly Package[], path: string): Package[] {
  return foldersAround(path).flatMap((one) => byFolder(packages).get(one) ?? []);
}

function ecosystemOf(path: string): Ecosystem | undefined {
  // `languageOf` knows only the languages that are indexed.
  if (path.endsWith(".rs")) return "rust";
  if (path.endsWith(".go")) return "go";
  return MANIFESTS.get(baseName(path)) ?? languageOf(path);
}

/**
 * The innermost packages that hold the path. Where one folder has several, a source file is its own language's.
 * Where none is of its language, the nearest package that is counts too.
 */
export function ownersOf(packages: readonly Package[], path: string): Package[] {
  const around = packagesAround(packages, path);
  const innermost = around.filter(({ folder }) => folder === around[0]?.folder);
  const language = ecosystemOf(path);
  const ofLanguage = around.find(({ ecosystem }) => ecosystem === language);
  if (!ofLanguage) return innermost;
  return innermost.includes(ofLanguage) ? [ofLanguage] : [...innermost, ofLanguage];
}

/** A family is the packages of one product in one ecosystem. Only they can depend on each other. */
export function familiesOf<Item extends Pick<Package, "product" | "ecosystem">>(packages: readonly Item[]): Item[][] {
  return [...groupBy(packages, ({ product, ecosystem }) => `${product} ${ecosystem}`).values()];
}

/** Where the products lie under projects/, the rest of the repository is the control plane's. */
export function isProductCode(packages: readonly Package[], path: string): boolean {
  if (path.startsWith(`${PLANE}/`) || isDocument(path)) return false;
  const allInProjects = packages.length > 0 && packages.every(({ product }) => product !== "");
  return !allInProjects || path.startsWith("projects/");
}

export function withDependents(packages: readonly Package[], changed: readonly Package[]): Package[] {
  const uses = packages.flatMap((user) => user.needs.map((needed) => ({ user, needed })));
  const usesOf = groupBy(uses, ({ needed }) => needed);
  const reached = new Set(changed);
  // A loop over a set also visits what is added to it.
  for (const { manifest } of reached) for (const { user } of usesOf.get(manifest) ?? []) reached.add(user);
  return [...reached];
}

/** A file that a workspace owns itself, or one that lies directly beside the manifest at a product's root. */
function isRootFile(family: readonly Package[], path: string): boolean {
  return ownersOf(family, path).some(
    ({ isWorkspace, folder, product }) => isWorkspace || (folder === product && folder === folderOf(path)),
  );
}

/** Why the whole family is checked, if it is. `paths` are the changed files that it owns. */
function escalationOf(
  family: readonly Package[],
  affected: ReadonlySet<Package>,
  paths: readonly string[],
): string | undefined {
  if (family.length < 2) return undefined;
  const rootFile = paths.find((path) => isRootFile(family, path));
  if (rootFile) {
    const listsDependencies = MANIFESTS.has(baseName(rootFile)) || LOCKFILE.test(rootFile);
    const what = listsDependencies ? "the root manifest or lockfile" : "the workspace's own file";
    return `${what} ${rootFile} changed`;
  }
  const members = family.filter(({ isWorkspace }) => !isWorkspace);
  const touched = members.filter((one) => affected.has(one)).length;
  if (touched < 2 || touched === members.length) return undefined;
  return touched >= members.length / 2 ? `${touched} of ${members.length} packages are affected` : undefined;
}

export function planVerification(
  packages: readonly Package[],
  changed: readonly string[],
  scope = "affected",
): Verification {
  const paths = changed.filter((path) => isProductCode(packages, path));
  const own = unique(paths.flatMap((path) => ownersOf(packages, path)));
  const affected = new Set(withDependents(packages, own));
  const neighbors = new Set(scope === "affected-plus-neighbors" ? own.flatMap(({ needs }) => needs) : []);
  const isChosen = (one: Package): boolean => affected.has(one) || neighbors.has(one.manifest);

  const plans = familiesOf(packages).map((family) => {
    if (scope === "workspace") return { checked: family };
    const members = new Set(family);
    const owned = paths.filter((path) => ownersOf(packages, path).some((one) => members.has(one)));
    const escalation = escalationOf(family, affected, owned);
    return { escalation, checked: escalation ? family : family.filter(isChosen) };
  });
  return {
    scope,
    escalations: plans.flatMap(({ escalation }) => escalation ?? []),
    affected: packages.filter((one) => affected.has(one)).map(({ name }) => name),
    checked: plans.flatMap(({ checked }) => checked.map(({ manifest }) => manifest)),
  };
}
