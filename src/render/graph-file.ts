// What `docs graph` draws: documents or tasks, all of them or those around one.
import { adjacency, degree, neighbourhood } from "../graph/adjacency.js";
import { MOST_DOCUMENTS } from "../graph/scene.js";
import { graphSvg } from "../graph/svg.js";
import { selectTasks } from "../graph/tasks/select.js";
import { taskGraphSvg } from "../graph/tasks/svg.js";
import type { Graph } from "../graph/types.js";
import { Failure } from "../model/failure.js";
import { LIMITS } from "../model/limits.js";
import type { Entry, Model } from "../model/model.js";
import { sameName, suggest } from "../model/wording.js";
import { documentGraph } from "./site/graph-page.js";
import type { Site } from "./site/page.js";
import { taskGraph } from "./site/tasks/graph-page.js";

export interface GraphRequest {
  readonly focus?: Entry;
  readonly domain?: string;
  readonly tasks?: boolean;
  /** Also unconnected documents, or archived and cancelled tasks. */
  readonly all?: boolean;
}

interface Drawing {
  readonly svg: string;
  readonly drawn: number;
  readonly total: number;
}

function subgraph(whole: Graph, members: readonly number[]): Graph {
  const nodes = members.map((node) => whole.nodes[node]).filter((node) => node !== undefined);
  const renumbered = new Map(members.map((node, index) => [node, index]));
  const edges = [];
  for (const edge of whole.edges) {
    const from = renumbered.get(edge.from);
    const to = renumbered.get(edge.to);
    if (from !== undefined && to !== undefined) edges.push({ ...edge, from, to });
  }
  return { nodes, edges };
}

function requireDomain({ documents }: Model, domain: string): void {
  if (documents.some((document) => sameName(document.domain, domain))) return;
  const known = documents.map((document) => document.domain).filter((name) => name !== undefined);
  throw new Failure(
    "usage",
    `No document has the domain "${domain}".`,
    suggest(domain, known, "The library lists them."),
  );
}

function drawDocuments({ model, router, tree, title }: Site, { focus, domain, all }: GraphRequest): Drawing {
  if (domain !== undefined) requireDomain(model, domain);
  const whole = documentGraph(model, router, tree);
  const neighbours = adjacency(whole);
  const centre = focus?.kind === "document" ? model.documents.indexOf(focus) : -1;
  const near = focus ? neighbourhood(neighbours, centre, MOST_DOCUMENTS).members : [...whole.nodes.keys()];
  const within = near.filter((node) => !domain || node === centre || sameName(model.documents[node]?.domain, domain));
  const connected = within.filter((node) => degree(neighbours, node) > 0);
  const members = all || connected.length === 0 ? within : connected;
  const subject = domain ? `${title}: ${domain}` : title;
  const heading = focus ? `Near ${focus.title}` : subject;
  return { svg: graphSvg(subgraph(whole, members), heading), drawn: members.length, total: within.length };
}

function drawTasks(site: Site, { focus, all }: GraphRequest): Drawing {
  const graph = taskGraph(site);
  const { members, total } = selectTasks(graph, {
    hiddenStates: new Set(all || focus ? [] : ["archive", "cancelled"]),
    focus: focus?.kind === "task" ? site.model.tasks.indexOf(focus) : undefined,
    limit: LIMITS.drawnTasks,
  });
  const heading = focus ? `Around ${focus.title}` : `${site.title}: task dependencies`;
  const svg = taskGraphSvg(graph, members, total, heading);
  return { svg, drawn: members.length, total: focus ? total : graph.length };
}

export function drawGraph(site: Site, request: GraphRequest): Drawing & { of: "task" | "document" } {
  const { focus, tasks, domain } = request;
  if (tasks && focus?.kind === "document") throw new Failure("usage", `"${focus.title}" is a document, not a task.`);
  if (!tasks && focus?.kind !== "task") return { of: "document", ...drawDocuments(site, request) };
  if (domain !== undefined) throw new Failure("usage", "Tasks have no domain.", "Leave out --domain.");
  return { of: "task", ...drawTasks(site, request) };
}
