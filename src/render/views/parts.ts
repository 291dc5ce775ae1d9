// The views of templates/parts/, and the types that several views share.
import type { Diagnostic } from "../../model/diagnostic.js";
import type { Extra } from "../../model/document.js";

export interface PartViews {
  "parts/code-list": { label: string; items: readonly string[] };
  "parts/extras": { summary: string; extras: readonly Extra[] };
  "parts/faults": { faults: readonly Diagnostic[] };
  "parts/link": LinkOrTitle;
  "parts/links": { links: readonly PageLink[] };
  "parts/list": { label: string; items: readonly string[] };
}

/**
 * HTML that we made. Any other string is text. A template may write with `<%~ %>` only what is declared as this; the
 * code that fills such a field must escape what it puts in.
 */
export type Html = string & { readonly isHtml?: true };

export interface PageLink {
  href: string;
  title: string;
}

export interface LinkOrTitle {
  href: string | undefined;
  title: string;
}

/** The heading that opens a piece of Markdown. */
export interface LeadView {
  anchor: string;
  html: Html;
}
