// Renders the eta templates. `<%= %>` escapes, and `<%~ %>` is only for HTML that we made.
import { Eta, type TemplateFunction } from "eta/core";
import { escapeHtml } from "../model/html.js";
import { baseName } from "../model/paths.js";
import { count, listSome, sentenceCase } from "../model/wording.js";
import { badge } from "./badges.js";
import { templates } from "./compiled-templates.js";
import type { Html } from "./views/parts.js";
import type { Views } from "./views/table.js";

/** Plain text from a record, with `code spans` marked. */
function text(plain: string | undefined): Html {
  const escaped = escapeHtml(plain ?? "");
  return escaped.includes("`") ? escaped.replace(/`([^`\n]+)`/g, "<code>$1</code>") : escaped;
}

/** A logged time, to the minute. Any other text stays as it was written. */
function when(time: string | undefined): string {
  return time?.replace(/^(\d{4}-\d\d-\d\d)T(\d\d:\d\d):[\d.]+Z$/, "$1 $2 UTC") ?? "";
}

/** The functions that every template can call. Its view is `it`. */
export const HELPERS = { part: renderTemplate, text, when, badge, baseName, count, listSome, sentenceCase };

const eta = new Eta({ escapeFunction: (value) => escapeHtml(String(value ?? "")) });
const options = { async: false, helpers: HELPERS };

export function renderTemplate<Name extends keyof Views>(name: Name, view: Views[Name]): Html {
  const template = templates[name] as TemplateFunction;
  return template.call(eta, view, options);
}
