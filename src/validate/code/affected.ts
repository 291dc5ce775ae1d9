// Which packages a change can affect, and which are to be checked for it.
import { languageOf, MANIFESTS, type Package } from "../../model/code.js";
import { groupBy, rememberFor, unique } from "../../model/collections.js";
import type { Verification } from "../../model/events.js";
import { baseName, folderOf, isDocument, LOCKFILE, PLANE } from "../../model/paths.js";

export const isInPackage = ({ folder }: Package, path: string): boolean => !folder || path.startsWith(`${folder}/`);

const byFolder = rememberFor((packages: readonly Package[]) => groupBy(packages, ({ folder }) => folder));

/** The packages that hold the path, from the innermost out. */
export function packagesAround(packages: readonly Package[], path: string): Package[] {
  const folders = [folderOf(path)];
  for (const folder of folders) if (folder) folders.push(folderOf(folder));
  return folders.flatMap((folder) => byFolder(packages).get(folder) ?? []);
}

/** The innermost packages that hold the path. Where one folder has several, a source file is its own language's. */
export function ownersOf(packages: readonly Package[], path: string): Package[] {
  const language =
    MANIFESTS.get(baseName(path)) ??
    languageOf(path) ??
    ({ ".rs": "rust", ".go": "go" } as Record<string, string>)[path.slice(-3)];
  const around = packagesAround(packages, path);
  const depth = around[0]?.folder.length;
  const innermost = around.filter(({ folder }) => folder.length === depth);
  const ofLanguage = around.filter(({ ecosystem }) => ecosystem === language);
  return ofLanguage[0] && ofLanguage[0].folder.length === depth
    ? [ofLanguage[0]]
    : [...innermost, ...ofLanguage.slice(0, 1)];
}

/** Where the products lie under projects/, the rest of the repository is the control plane's. */
export function isProductCode(packages: readonly Package[], path: string): boolean {
  if (path.startsWith(`${PLANE}/`) || isDocument(path)) return false;
  return packages.length === 0 || packages.some(({ product }) => !product) || path.startsWith("projects/");
}

export function withDependents(packages: readonly Package[], changed: readonly Package[]): Package[] {
  const uses = packages.flatMap((user) => user.needs.map((needed) => ({ user, needed })));
  const usesOf = groupBy(uses, ({ needed }) => needed);
  const reached = new Set(changed);
  for (const { manifest } of reached) for (const { user } of usesOf.get(manifest) ?? []) reached.add(user);
  return [...reached];
}

function escalationOf(
  kin: readonly Package[],
  affected: ReadonlySet<Package>,
  paths: readonly string[],
): string | undefined {
  const roots = kin.filter(({ isWorkspace, folder, product }) => isWorkspace || folder === product);
  const members = kin.filter((one) => !one.isWorkspace);
  if (kin.length < 2) return undefined;
  const ofRoot = paths.find((path) =>
    ownersOf(kin, path).some(
      (owner) => roots.includes(owner) && (owner.isWorkspace || folderOf(path) === owner.folder),
    ),
  );
  const isShared = ofRoot && (MANIFESTS.has(baseName(ofRoot)) || LOCKFILE.test(ofRoot));
  if (ofRoot) return `${isShared ? "the root manifest or lockfile" : "the workspace's own file"} ${ofRoot} changed`;
  const touched = members.filter((one) => affected.has(one)).length;
  return touched > 1 && touched < members.length && 2 * touched >= members.length
    ? `${touched} of ${members.length} packages are affected`
    : undefined;
}

export function planVerification(
  packages: readonly Package[],
  changed: readonly string[],
  scope = "affected",
): Verification {
  const paths = changed.filter((path) => isProductCode(packages, path));
  const own = unique(paths.flatMap((path) => ownersOf(packages, path)));
  const affected = new Set(withDependents(packages, own));
  const needed = new Set(scope === "affected-plus-neighbors" ? own.flatMap(({ needs }) => needs) : []);
  const groups = [...groupBy(packages, ({ product, ecosystem }) => `${product} ${ecosystem}`).values()].map((kin) => {
    const members = new Set(kin);
    const ofKin = paths.filter((path) => ownersOf(packages, path).some((one) => members.has(one)));
    const escalation = scope === "workspace" ? undefined : escalationOf(kin, affected, ofKin);
    return {
      escalation,
      chosen: kin.filter((one) => scope === "workspace" || escalation || affected.has(one) || needed.has(one.manifest)),
    };
  });
  return {
    scope,
    escalations: groups.flatMap(({ escalation }) => escalation ?? []),
    affected: packages.flatMap((one) => (affected.has(one) ? one.name : [])),
    checked: groups.flatMap(({ chosen }) => chosen.map(({ manifest }) => manifest)),
  };
}
