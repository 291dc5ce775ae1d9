// The document graph as the build hands it to the drawing code.

export type GraphNode = {
  title: string;
  /** Relative to the site's root, and already percent-encoded. */
  url: string;
  path: string;
  id?: string;
  type: string;
  status?: string;
  tags?: readonly string[];
  /** Its domain, if it has one, and then the titles of the sections above it, outermost first. */
  sections: readonly string[];
};

export type GraphEdge = {
  /** An index into the graph's nodes, as is `to`. */
  from: number;
  to: number;
  /** A relation, such as `depends_on`. */
  type: string;
  /** Comes from a link in prose, and so has the type `links_to`. */
  inferred: boolean;
  /** Joins two corpora. */
  bridge: boolean;
};

export type Graph = { nodes: readonly GraphNode[]; edges: readonly GraphEdge[] };
