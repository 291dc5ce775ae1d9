// The views of templates/blueprint/.
import type { Diagnostic } from "../../model/diagnostic.js";
import type { Html, LeadView } from "./parts.js";

export interface BlueprintViews {
  "blueprint/blocks": { blocks: readonly SpecBlockView[] };
  "blueprint/card": SpecCardView;
  "blueprint/page": BlueprintView;
}

export interface BlueprintView {
  title: string;
  status: string | undefined;
  metadata: readonly { name: string; value: string; isLong: boolean }[];
  findings: readonly Omit<Diagnostic, "code">[];
  hasErrors: boolean;
  /** What comes before the first section. */
  opening: readonly SpecBlockView[];
  sections: readonly SpecSectionView[];
}

export interface SpecSectionView {
  anchor: string;
  title: string;
  titleHtml: Html;
  undecided: readonly string[];
  blocks: readonly SpecBlockView[];
  sources: readonly string[];
}

export type SpecBlockView =
  { kind: "prose"; html: Html } | { kind: "cards"; cards: readonly SpecCardView[]; areRecords: boolean };

export interface SpecCardView {
  /** What the alternative text of its pictures calls it. */
  name: string;
  heading: LeadView | undefined;
  /** An endpoint's method, or a message's direction. */
  method: { name: string; tone: string } | undefined;
  missing: readonly string[];
  body: Html | undefined;
  rows: readonly { label: LeadView | undefined; lead: LeadView | undefined; html: Html }[];
  pictures: readonly { path: string; url: string | undefined; problem: string | undefined }[];
}
