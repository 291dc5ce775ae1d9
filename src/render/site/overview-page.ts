// The front page: what needs attention, where to start reading, and health.
import type { Document } from "../../model/document.js";
import { summaryOf } from "../../model/entries.js";
import type { Stage } from "../../model/stage.js";
import { shorten } from "../../model/wording.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import { healthTiles } from "./health-page.js";
import type { Page } from "./page.js";
import { sectionItems } from "./section-page.js";
import type { PageFrame } from "./shell.js";
import { taskCard } from "./tasks/board.js";
import { findingItem } from "./tasks/register-page.js";

const BOILERPLATE = /^(?:licen[cs]e|copying|notice|changelog|code_of_conduct|agents|claude|gemini)\./i;
const MOST_SHOWN = 5;
const MOST_STARTING_POINTS = 9;

function attention(page: Page) {
  const { tasks, findings } = page.work;
  const atStage = (stage: Stage, label: string, tone: string) => {
    const chosen = tasks.filter((item) => item.stage === stage);
    const shown = chosen.slice(0, MOST_SHOWN).map((item) => taskCard(page, item));
    return { label, tone, amount: chosen.length, href: `${page.to(ROUTES.taskTable)}?stage=${stage}`, tasks: shown };
  };
  const withOutcome = (outcome: string, label: string) => {
    const chosen = findings.filter(({ finding }) => finding.outcome === outcome);
    const shown = chosen.slice(0, MOST_SHOWN).map((item) => findingItem(page, item));
    const href = `${page.to(ROUTES.register)}?outcome=${outcome}`;
    return { label, tone: "warn", amount: chosen.length, href, findings: shown };
  };
  return [
    atStage("blocked", "Blocked", "bad"),
    atStage("review", "Waiting for review", "live"),
    atStage("approval", "Waiting for approval", "live"),
    atStage("closeout", "Waiting for a closeout", "live"),
    atStage("unchecked", "Waiting for the gate", "live"),
    atStage("revising", "Changes requested", "warn"),
    withOutcome("open", "Open findings"),
    withOutcome("accepted-risk", "Accepted risks"),
  ];
}

/** The top of the navigation, then the documents that others lean on most. */
function startingPoints(page: Page) {
  const { documents, incoming } = page.model;
  const { root } = page.tree;
  const children = root.children.filter(({ path }) => !BOILERPLATE.test(path));
  const top = sectionItems(page, { ...root, children }).slice(0, MOST_STARTING_POINTS);
  const weight = ({ path }: Document): number => incoming.get(path)?.length ?? 0;
  const cited = documents
    .filter((document) => weight(document) > 1 && document.path.includes("/") && document.status !== "superseded")
    .sort((left, right) => weight(right) - weight(left))
    .slice(0, Math.min(6, MOST_STARTING_POINTS - top.length));
  return [...top, ...cited.map((document) => ({ ...page.link(document), note: shorten(summaryOf(document), 160) }))];
}

export function overviewPage(page: Page, readme: Document | undefined): PageFrame {
  const { documents, tasks } = page.model;
  const summary = readme && summaryOf(readme);
  const main = renderTemplate("site/overview", {
    title: page.title,
    summary,
    documents: documents.length,
    tasks: tasks.length,
    active: tasks.filter(({ state }) => state === "active").length,
    libraryHref: page.to(ROUTES.library),
    tasksHref: page.to(ROUTES.tasks),
    attention: attention(page).filter(({ amount }) => amount > 0),
    start: startingPoints(page),
    tiles: page.isPublic ? [] : healthTiles(page),
  });
  return { tab: "overview", title: page.title, description: summary, main };
}
