// What an entry is joined to: its relations both ways, its backlinks and the tasks that cite or changed it.
import { localGraph } from "../../graph/local-graph.js";
import type { Entry } from "../../model/model.js";
import { groupBy } from "../../model/plain-data.js";
import { type Edge, relationLabel, type UnresolvedRelation } from "../../model/relations.js";
import { badge } from "../badges.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Html } from "../views/parts.js";
import type { ConnectionGroupView, ConnectionsView, ConnectionView, ContentsItem } from "../views/site.js";
import type { Page } from "./page.js";
import { tasksThatChanged } from "./tasks/trail.js";

const MOST_DRAWN = 12;
/** A longer list is folded past this point. */
const MOST_UNFOLDED = 10;

export const CONNECTIONS_HEADING: ContentsItem = { anchor: "cf:connections", text: "Connections", depth: 0 };

interface Connection {
  readonly edge: Edge;
  readonly other: Entry;
  readonly direction: "outgoing" | "incoming";
}

function connectionsOf({ model }: Page, entry: Entry): Connection[] {
  const connections: Connection[] = [];
  for (const direction of ["outgoing", "incoming"] as const) {
    for (const edge of model[direction].get(entry.path) ?? []) {
      const other = model.byPath.get(direction === "outgoing" ? edge.to : edge.from);
      if (other) connections.push({ edge, other, direction });
    }
  }
  return connections;
}

function firstToEachEntry(connections: readonly Connection[]): Connection[] {
  const firsts = new Map<Entry, Connection>();
  for (const connection of connections) {
    if (!firsts.has(connection.other)) firsts.set(connection.other, connection);
  }
  return [...firsts.values()];
}

/** The documents next to this one, as a picture. Declared relations come before links in prose. */
function drawNeighbours(page: Page, entry: Entry, connections: readonly Connection[]): Html {
  const toDocuments = connections.filter(({ other }) => other.kind === "document");
  const declared = toDocuments.filter(({ edge }) => !edge.inferred);
  const inferred = toDocuments.filter(({ edge }) => edge.inferred);
  const neighbours = firstToEachEntry([...declared, ...inferred]);
  const drawn = neighbours.slice(0, MOST_DRAWN).map(({ edge, other, direction }) => ({
    ...page.link(other),
    outgoing: direction === "outgoing",
    inferred: edge.inferred,
    label: edge.type.replaceAll("_", " "),
  }));
  return localGraph(entry.title, drawn, neighbours.length - drawn.length);
}

function connectionView(page: Page, entry: Entry, { edge, other }: Connection): ConnectionView {
  const { href, title, type, status } = page.link(other);
  const crossesCorpora = entry.kind === "document" && other.kind === "document" && other.corpus !== entry.corpus;
  return {
    href,
    title,
    // Of a document, "active" goes without saying.
    status: type === "task" || status !== "active" ? status : undefined,
    inOtherCorpus: crossesCorpora && !edge.inferred,
    note: edge.note === title ? undefined : edge.note,
  };
}

function groupViews(page: Page, entry: Entry, connections: readonly Connection[]): ConnectionGroupView[] {
  const groups: ConnectionGroupView[] = [];
  function addGroup(label: string, members: readonly Connection[], { inferred }: { inferred: boolean }): void {
    if (members.length === 0) return;
    const items = members.map((connection) => connectionView(page, entry, connection));
    groups.push({ label, inferred, shown: items.slice(0, MOST_UNFOLDED), folded: items.slice(MOST_UNFOLDED) });
  }
  const isCitation = ({ direction, other }: Connection): boolean =>
    entry.kind === "document" && direction === "incoming" && other.kind === "task";
  const others = connections.filter((connection) => !isCitation(connection));
  const declared = others.filter(({ edge }) => !edge.inferred);
  const backlinks = others.filter(({ edge, direction }) => edge.inferred && direction === "incoming");

  const byLabel = groupBy(declared, ({ edge, direction }) => relationLabel(edge.type, direction));
  for (const [label, members] of byLabel) addGroup(label, firstToEachEntry(members), { inferred: false });
  addGroup("Cited by tasks", firstToEachEntry(connections.filter(isCitation)), { inferred: false });
  addGroup("Linked from", backlinks, { inferred: true });
  return groups;
}

const UNRESOLVED_BADGES: Readonly<Record<UnresolvedRelation["reason"], Html>> = {
  missing: badge("missing", "bad", "Not found"),
  ambiguous: badge("ambiguous", "warn", "Names several documents"),
  external: badge("external", "plain", "In another repository"),
};

/** In a public site, such a target may well be a private page. */
function danglingViews({ model, isPublic }: Page, entry: Entry): ConnectionsView["dangling"] {
  const relations = isPublic ? [] : (model.unresolved.get(entry.path) ?? []);
  return relations.map(({ type, target, reason }) => ({
    label: relationLabel(type, "outgoing"),
    target,
    badge: UNRESOLVED_BADGES[reason],
  }));
}

export function connectionsHtml(page: Page, entry: Entry): Html {
  const connections = connectionsOf(page, entry);
  const groups = groupViews(page, entry, connections);
  const dangling = danglingViews(page, entry);
  const changedBy = entry.kind === "document" ? tasksThatChanged(page, entry.path) : undefined;
  const graph = entry.kind === "document" ? drawNeighbours(page, entry, connections) : "";
  if (groups.length === 0 && dangling.length === 0 && !changedBy && !graph) return "";
  return renderTemplate("site/connections", {
    groups,
    dangling,
    changedBy,
    graph,
    graphHref: `${page.to(ROUTES.graph)}?focus=${encodeURIComponent(page.router.entry(entry.path).url)}`,
  });
}
