// How well the documents hang together. The health page and `docs stats` both show this.

import type { Diagnostic } from "../model/diagnostic.js";
import type { Document } from "../model/document.js";
import { isNoLongerInForce, isSuperseded } from "../model/in-force.js";
import type { Entry, Model } from "../model/model.js";
import { allItems } from "../model/nav-labels.js";
import { isReadme, type RepoPath } from "../model/paths.js";
import { unique } from "../model/plain-data.js";
import { isFinished } from "../model/task-folder.js";
import { successorsInForce, successorsOf } from "./succession.js";

export interface Health {
  /** Documents that no link and no generator's list leads to, and that have no relation either way. */
  readonly orphans: readonly Document[];
  readonly broken: readonly Diagnostic[];
  /** Links and relations from what is still in use to what has been replaced. */
  readonly outdated: readonly { readonly from: Entry; readonly to: Document; readonly successors: readonly Entry[] }[];
  /** Only documents with a type of their own are expected to have an owner. */
  readonly ownerless: readonly Document[];
}

const BROKEN_REFERENCE = /^(?:relation-dangling|link-(?:broken|case|outside)|(?:image|anchor)-broken)$/;

function findOrphans({ documents, incoming, outgoing, roots }: Model): Document[] {
  const listed = new Set(roots.flatMap(({ nav, sources }) => [...sources, ...allItems(nav).map(({ path }) => path)]));
  const isReached = (path: RepoPath): boolean => isReadme(path) || incoming.has(path) || listed.has(path);
  const declaresNone = (path: RepoPath): boolean => (outgoing.get(path) ?? []).every(({ inferred }) => inferred);
  return documents.filter(({ path }) => !isReached(path) && declaresNone(path));
}

const hasOwnType = ({ type, builtIn }: Document): boolean => Boolean(type) && !builtIn?.gaveType;

const isLive = (entry: Entry): boolean =>
  entry.kind === "task" ? !isFinished(entry.state) : !isNoLongerInForce(entry);

export function assessHealth(model: Model): Health {
  const { documents, incoming, byPath } = model;
  const outdated = documents.filter(isSuperseded).flatMap((to) => {
    const successors = successorsOf(model, to);
    const edges = incoming.get(to.path) ?? [];
    const linking = unique(edges.flatMap(({ from }) => byPath.get(from) ?? []));
    // Whatever replaced a document, at any remove, may well link to it to say so.
    const excused = new Set(successorsInForce(model, to));
    return linking.filter((from) => isLive(from) && !excused.has(from)).map((from) => ({ from, to, successors }));
  });

  return {
    orphans: findOrphans(model),
    broken: model.diagnostics.filter(({ code }) => BROKEN_REFERENCE.test(code)),
    outdated,
    ownerless: documents.filter((document) => hasOwnType(document) && !document.owner && isLive(document)),
  };
}
