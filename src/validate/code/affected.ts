// Which packages a change can affect, and which are to be checked for it.
import { languageOf, MANIFESTS, type Package } from "../../model/code.js";
import { groupBy, unique } from "../../model/collections.js";
import type { Verification } from "../../model/events.js";
import { baseName, folderOf, isDocument, PLANE } from "../../model/paths.js";
import { LOCKFILE } from "../gate/safety-floor.js";

export const holds = ({ folder }: Package, path: string): boolean => !folder || path.startsWith(`${folder}/`);

/** The innermost packages that hold the path. Where one folder has several, a source file is its own language's. */
export function ownersOf(packages: readonly Package[], path: string): Package[] {
  const language =
    MANIFESTS.get(baseName(path)) ??
    languageOf(path) ??
    ({ ".rs": "rust", ".go": "go" } as Record<string, string>)[path.slice(-3)];
  const around = packages.filter((one) => holds(one, path));
  const depth = around.reduce((most, { folder }) => Math.max(most, folder.length), 0);
  const innermost = around.filter(({ folder }) => folder.length === depth);
  const ofLanguage = around
    .filter(({ ecosystem }) => ecosystem === language)
    .sort((left, right) => right.folder.length - left.folder.length);
  return ofLanguage[0]?.folder.length === depth ? [ofLanguage[0]] : [...innermost, ...ofLanguage.slice(0, 1)];
}

/** Where the products lie under projects/, the rest of the repository is the control plane's. */
export function isProductCode(packages: readonly Package[], path: string): boolean {
  if (path.startsWith(`${PLANE}/`) || isDocument(path)) return false;
  return packages.length === 0 || packages.some(({ product }) => !product) || path.startsWith("projects/");
}

export function withDependents(packages: readonly Package[], changed: readonly Package[]): Package[] {
  const reached = new Set(changed);
  for (const { manifest } of reached)
    for (const other of packages) if (other.needs.includes(manifest)) reached.add(other);
  return [...reached];
}

function escalationOf(
  kin: readonly Package[],
  affected: readonly Package[],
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
  const touched = members.filter((one) => affected.includes(one)).length;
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
  const affected = withDependents(packages, own);
  const needed = new Set(scope === "affected-plus-neighbors" ? own.flatMap(({ needs }) => needs) : []);
  const groups = [...groupBy(packages, ({ product, ecosystem }) => `${product} ${ecosystem}`).values()].map((kin) => {
    const ofKin = paths.filter((path) => ownersOf(packages, path).some((one) => kin.includes(one)));
    const escalation = scope === "workspace" ? undefined : escalationOf(kin, affected, ofKin);
    return {
      escalation,
      chosen: kin.filter(
        (one) => scope === "workspace" || escalation || affected.includes(one) || needed.has(one.manifest),
      ),
    };
  });
  return {
    scope,
    escalations: groups.flatMap(({ escalation }) => escalation ?? []),
    affected: packages.flatMap((one) => (affected.includes(one) ? one.name : [])),
    checked: groups.flatMap(({ chosen }) => chosen.map(({ manifest }) => manifest)),
  };
}
