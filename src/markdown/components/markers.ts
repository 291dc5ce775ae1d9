// What stands in for something that only the page's own generator could show.
import { escapeHtml } from "../../model/html.js";

/** The class of whatever may give the page anchors of which we know nothing. */
export const MADE_ELSEWHERE = "made-elsewhere";
/** Says so, and shows nothing. */
export const MADE_ELSEWHERE_HTML = `<span class="${MADE_ELSEWHERE}"></span>`;

const classes = (name: string, mayMakeAnchors: boolean): string =>
  mayMakeAnchors ? `${name} ${MADE_ELSEWHERE}` : name;

/** Its words are in an attribute, and the theme shows them. So they join no heading's id, excerpt or search. */
export function labelHtml(className: string, label: string): string {
  return `<span class="${className}" title="${escapeHtml(label)}"></span>`;
}

/** `given` is what the author passed to it, such as `pkg="a"`. */
export function markerHtml(what: string, mayMakeAnchors: boolean, given: readonly string[] = []): string {
  const codes = given.map((words) => ` <code>${escapeHtml(words)}</code>`).join("");
  return `<div class="${classes("not-shown", mayMakeAnchors)}">${escapeHtml(what)} is shown only on the original site.${codes}</div>`;
}

export function expressionHtml(typed: string, mayMakeAnchors: boolean): string {
  return `<span class="${classes("expression", mayMakeAnchors)}">${escapeHtml(typed)}</span>`;
}

/** The words of a link that takes the place of a frame or a player. */
export function embedLabel(url: string, title: string | undefined): string {
  const host = /^(?:https?:)?\/\/(?:www\.)?([^/?#]+)/i.exec(url)?.[1];
  if (!host) return title || url;
  return title ? `${title} (${host})` : `Open on ${host}`;
}

/** Tells the tree that a run of HTML is one block. The page gets what this tag holds, and never the tag. */
export const WRAPPER = "cf-block";
