// The frontmatter fields that join a document to the graph. Other fields are the author's own.
import * as z from "zod/mini";
import { lazy } from "../collections.js";
import { anything, choice, filled, list, maybe, text } from "./fields.js";

export const relationsSchema = maybe(list(z.strictObject({ type: filled, target: list(filled), note: maybe(text) })));

export const frontmatterSchema = z.looseObject({
  id: maybe(text),
  title: maybe(text),
  relations: relationsSchema,
  // Any shape is read from these. They are named so that editors offer them.
  ...Object.fromEntries(
    ["type", "domain", "status", "owner", "summary", "tags", "order", "visibility", "draft"].map((key) => [
      key,
      anything,
    ]),
  ),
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

/** What a document that declares `corpus: product` must have. */
export const envelopeSchema = lazy(() =>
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
