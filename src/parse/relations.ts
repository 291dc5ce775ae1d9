// Reads the `relations` of a document or contract.
import { RELATION_TYPES, type Relation } from "../model/relations.js";
import type { RelationShape } from "../model/schemas/frontmatter.js";
import type { Fields } from "./fields.js";
import type { Locate } from "./yaml-positions.js";

/** One relation for each target of each item. An item with no type gives none. */
export function readRelations(items: readonly Fields<RelationShape>[], locate: Locate): Relation[] {
  return items.flatMap((item) => {
    const type = item.word("type")?.replace(/[ -]/g, "_");
    if (!type) return [];
    const note = item.text("note");
    const typePosition = RELATION_TYPES.has(type) ? undefined : locate(item.pathTo("type"));
    return item.texts("target").map((target, index) => {
      const position = locate(item.pathTo("target", index));
      return { type, target, note, typePosition, ...position };
    });
  });
}
