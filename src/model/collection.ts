// How files in another vocabulary join the graph.

export const COLLECTION_FIELDS = ["id", "title", "summary", "status", "owner", "domain", "tags"] as const;
export type CollectionField = (typeof COLLECTION_FIELDS)[number];

export interface CollectionRelation {
  /** The key path of its values. */
  readonly key: string;
  readonly type: string;
  /** Picks `{value}` out of what is written. */
  readonly match?: string;
  /** A template that makes an id of `{value}`. */
  readonly target?: string;
}

export interface Collection {
  readonly include: readonly string[];
  readonly type?: string;
  /** Each is a key path, a template, or a heading. */
  readonly fields: Partial<Record<CollectionField, string>>;
  readonly relations: readonly CollectionRelation[];
  /** The key path of a list of steps to draw. */
  readonly steps?: string;
}
