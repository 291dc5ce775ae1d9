// The decision log: each decision, with those that it replaced.

import type { Document } from "../../model/document.js";
import { isDecision, summaryOf } from "../../model/entries.js";
import type { Model } from "../../model/model.js";
import { compareText } from "../../model/order.js";
import { folderOf } from "../../model/paths.js";
import { unique } from "../../model/plain-data.js";
import { shorten } from "../../model/wording.js";
import { openProposalsFor, successorsOf } from "../../validate/succession.js";
import { renderTemplate } from "../templates.js";
import type { DecisionView } from "../views/site.js";
import type { Page } from "./page.js";
import type { PageFrame } from "./shell.js";
import { librarySwitcher } from "./switcher.js";

const NOTE_LENGTH = 240;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;

/** Later paths come first, since decisions are numbered or dated. Only dates can order those of several folders. */
function latestFirst(decisions: readonly Document[]): Document[] {
  const byPath = decisions.toReversed();
  const isOneSeries = unique(decisions.map(({ path }) => folderOf(path))).length === 1;
  if (isOneSeries || !decisions.every(({ date = "" }) => ISO_DAY.test(date))) return byPath;
  return byPath.sort((left, right) => compareText(right.date ?? "", left.date ?? ""));
}

/** Each chain starts with the decision in force. */
function decisionChains(model: Model): Document[][] {
  const decisions = latestFirst(model.documents.filter(isDecision));
  const placed = new Set<Document>();
  function chainFrom(head: Document): Document[] {
    if (placed.has(head)) return [];
    placed.add(head);
    const chain = [head];
    // The loop also visits what it adds to the chain.
    for (const { path } of chain) {
      for (const { type, to } of model.outgoing.get(path) ?? []) {
        const earlier = model.byPath.get(to);
        if (type !== "supersedes" || earlier?.kind !== "document" || placed.has(earlier)) continue;
        placed.add(earlier);
        chain.push(earlier);
      }
    }
    return chain;
  }
  // What is left after the heads was replaced by something that is no decision, or lies on a cycle.
  const heads = decisions.filter((decision) => successorsOf(model, decision).length === 0);
  return [...heads, ...decisions].map(chainFrom).filter((chain) => chain.length > 0);
}

function decisionView(page: Page, decision: Document): DecisionView {
  return {
    href: page.link(decision).href,
    title: decision.title,
    status: decision.status,
    successors: successorsOf(page.model, decision).map(page.link),
    proposals: openProposalsFor(page.model, decision).map(page.link),
    date: decision.date ?? decision.extras.find(([name]) => name === "date")?.[1],
    owner: decision.owner,
    note: shorten(summaryOf(decision), NOTE_LENGTH),
  };
}

export function decisionsPage(page: Page): PageFrame {
  const chains = decisionChains(page.model).map((chain) => chain.map((decision) => decisionView(page, decision)));
  const main = renderTemplate("site/decisions", { switcher: librarySwitcher(page), chains });
  return { tab: "library", title: "Decision log", main };
}
