// The frontmatter fields that join a document to the graph. Other fields are the author's own.
import * as z from "zod/mini";
import { lazy } from "../plain-data.js";
import { anything, choice, filled, list, maybe, text } from "./field-types.js";
import type { ShapeOf } from "./fields.js";

const relation = z.strictObject({ type: filled, target: list(filled), note: maybe(text) });
export const relationsSchema = maybe(list(relation));

export const frontmatterSchema = z.looseObject({
  id: maybe(text),
  title: maybe(text),
  relations: relationsSchema,
  // Any shape is read from these. They are named so that editors offer them.
  type: anything,
  domain: anything,
  status: anything,
  owner: anything,
  summary: anything,
  tags: anything,
  order: anything,
  visibility: anything,
  draft: anything,
});

export const PRODUCT_TYPES = [
  "product-requirements",
  "tutorial",
  "how-to",
  "reference",
  "explanation",
  "architecture",
  "spec",
  "runbook",
  "decision",
  "research",
  "proposal",
] as const;

/** The thirteen fields that a document must have if it declares `corpus: product`. */
export const productFieldsSchema = lazy(() =>
  z.looseObject({
    id: filled.check(z.regex(/^[a-z\d]+(?:-[a-z\d]+)*$/, "must be lower-case words joined by hyphens")),
    corpus: choice(["product"]),
    type: choice(PRODUCT_TYPES),
    domain: filled,
    audiences: list(
      choice(["users", "product", "engineering", "design", "operations", "contributors", "agents"]),
    ).check(z.refine((all) => all.length > 0, "must name at least one")),
    authority: choice(["canonical", "normative", "informative", "research", "historical"]),
    status: choice(["active", "draft", "deprecated", "archived", "superseded"]),
    maturity: choice(["proposed", "adopted", "partial", "implemented"]),
    visibility: choice(["internal", "public"]),
    summary: filled,
    navigation: list(filled),
    relations: list(z.unknown()),
    subjects: list(
      z.looseObject({
        type: choice(["product", "feature", "system", "crate", "module", "task", "document"]),
        target: filled,
      }),
    ),
  }),
);

type ProductFieldsShape = ShapeOf<ReturnType<typeof productFieldsSchema>>;
export type FrontmatterShape = ShapeOf<typeof frontmatterSchema> & Pick<ProductFieldsShape, "corpus">;
export type RelationShape = z.output<typeof relation>;
