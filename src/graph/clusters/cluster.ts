// A part of a graph that has a name, and the sizes that make a picture of such parts readable.

/** Up to this many documents are drawn one by one. A larger cluster is divided. */
export const FEW_DOCUMENTS = 60;
/** The most parts that a cluster has. */
export const MOST_PARTS = 24;
/** Where we may choose, a cluster gets no more parts than this. */
export const FEW_PARTS = 12;

export interface Cluster {
  readonly title: string;
  /** Indexes into the graph's nodes. */
  readonly members: readonly number[];
  /** Each member is in exactly one. There are none if the members are few, and otherwise at least two. */
  readonly parts: readonly Cluster[];
  /** Its members have nothing in common but neighbouring names. */
  readonly isRange?: boolean;
}

export const largerFirst = (first: Pick<Cluster, "members">, second: Pick<Cluster, "members">): number =>
  second.members.length - first.members.length;
