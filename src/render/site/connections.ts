// What an entry is joined to: its relations both ways, its backlinks and the tasks that cite it.
import { localGraph } from "../../graph/local-graph.js";
import { groupBy } from "../../model/collections.js";
import type { Entry } from "../../model/model.js";
import { type Edge, relationLabel } from "../../model/relations.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { Page } from "./page.js";

const MOST_DRAWN = 12;
/** A longer list is folded past this point. */
const MOST_UNFOLDED = 10;

interface Connection {
  readonly edge: Edge;
  readonly other: Entry;
  readonly outgoing: boolean;
  readonly label: string;
}

function connectionsOf({ model }: Page, entry: Entry): Connection[] {
  return (["outgoing", "incoming"] as const).flatMap((direction) =>
    (model[direction].get(entry.path) ?? []).flatMap((edge) => {
      const outgoing = direction === "outgoing";
      const other = model.byPath.get(outgoing ? edge.to : edge.from);
      const label = edge.inferred ? (outgoing ? "Links to" : "Linked from") : relationLabel(edge.type, direction);
      return other ? { edge, other, outgoing, label } : [];
    }),
  );
}

function neighbourhood(page: Page, entry: Entry, connections: readonly Connection[]): string {
  const ranked = [
    ...connections.filter(({ edge }) => !edge.inferred),
    ...connections.filter(({ edge }) => edge.inferred),
  ];
  const distinct = [...groupBy(ranked, ({ other }) => other).values()].flatMap((all) => all.slice(0, 1));
  const drawn = distinct.slice(0, MOST_DRAWN).map(({ edge, other, outgoing }) => ({
    ...page.link(other),
    outgoing,
    inferred: edge.inferred,
    label: edge.type.replaceAll("_", " "),
  }));
  return localGraph(entry.title, drawn, distinct.length - drawn.length);
}

export function connectionsHtml(page: Page, entry: Entry): string {
  const connections = connectionsOf(page, entry);
  const isDocument = entry.kind === "document";
  const citing = (connection: Connection): boolean =>
    isDocument && !connection.outgoing && connection.other.kind === "task";
  const rows = (chosen: readonly Connection[]) => {
    const items = chosen.map(({ edge, other }) => ({
      ...page.link(other),
      note: edge.note,
      bridge: isDocument && !edge.inferred && other.kind === "document" && other.corpus !== entry.corpus,
    }));
    return { shown: items.slice(0, MOST_UNFOLDED), folded: items.slice(MOST_UNFOLDED) };
  };
  const once = (chosen: readonly Connection[]): Connection[] =>
    [...groupBy(chosen, ({ other }) => other).values()].flatMap((all) => all.slice(0, 1));

  const authored = connections.filter((connection) => !connection.edge.inferred && !citing(connection));
  const dangling = entry.relations.filter(({ target }) => !page.model.byId.has(target) && !/[./]/.test(target));
  const groups = [
    ...[...groupBy(authored, ({ label }) => label)].map(([label, all]) => ({ label, ...rows(once(all)) })),
    { label: "Cited by tasks", ...rows(once(connections.filter(citing))) },
    {
      label: "Linked from",
      inferred: true,
      ...rows(connections.filter((one) => one.edge.inferred && !one.outgoing && !citing(one))),
    },
  ].filter(({ shown }) => shown.length > 0);
  const graph = isDocument
    ? neighbourhood(
        page,
        entry,
        connections.filter(({ other }) => other.kind === "document"),
      )
    : "";
  if (groups.length === 0 && dangling.length === 0 && !graph) return "";
  return renderTemplate("site/connections", {
    groups,
    dangling: dangling.map(({ type, target }) => ({ label: relationLabel(type, "outgoing"), target })),
    graph,
    graphHref: `${page.to(ROUTES.graph)}?focus=${encodeURIComponent(page.router.entry(entry.path).url)}`,
  });
}
