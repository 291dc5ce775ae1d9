// The front page: what needs attention, where to start reading, and health.
import type { Document } from "../../model/document.js";
import { summaryOf } from "../../model/entries.js";
import { isNoLongerInForce } from "../../model/in-force.js";
import type { Stage } from "../../model/stage.js";
import { isFinished } from "../../model/task-folder.js";
import { hasEnded } from "../../validate/work-in-progress.js";
import type { Tone } from "../badges.js";
import { ROUTES } from "../router.js";
import { renderTemplate } from "../templates.js";
import type { AttentionView, CardView } from "../views/site.js";
import { filterQuery } from "./filters.js";
import { healthTiles } from "./health-page.js";
import { inProgressHtml } from "./in-progress.js";
import type { Page } from "./page.js";
import { cardView } from "./section-page.js";
import type { PageFrame } from "./shell.js";
import { taskCard } from "./tasks/board.js";
import { findingRow } from "./tasks/register-page.js";
import { isHousekeeping } from "./tree/ranks.js";

const MOST_SHOWN = 5;
const MOST_STARTING_POINTS = 9;
const MOST_CITED = 6;

function tasksAtStage(page: Page, stage: Stage, label: string, tone: Tone): AttentionView {
  const items = page.work.tasks.filter((item) => item.stage === stage);
  return {
    label,
    tone,
    amount: items.length,
    hasMore: items.length > MOST_SHOWN,
    href: page.to(ROUTES.taskTable) + filterQuery("stage", stage),
    tasks: items.slice(0, MOST_SHOWN).map((item) => taskCard(page, item)),
    findings: [],
  };
}

function findingsWithOutcome(page: Page, outcome: string, label: string, among = page.work.findings): AttentionView {
  const findings = among.filter(({ finding }) => finding.outcome === outcome);
  return {
    label,
    tone: "warn",
    amount: findings.length,
    hasMore: findings.length > MOST_SHOWN,
    href: page.to(ROUTES.register) + filterQuery("outcome", outcome),
    tasks: [],
    findings: findings.slice(0, MOST_SHOWN).map((finding) => findingRow(page, finding)),
  };
}

function needsAttention(page: Page): AttentionView[] {
  const withoutReceiver = page.work.findings.filter(({ receiver }) => !receiver || isFinished(receiver.task.state));
  const groups = [
    tasksAtStage(page, "blocked", "Blocked", "bad"),
    tasksAtStage(page, "review", "Waiting for review", "live"),
    tasksAtStage(page, "approval", "Waiting for approval", "live"),
    tasksAtStage(page, "closeout", "Waiting for a closeout", "live"),
    tasksAtStage(page, "unchecked", "Waiting for the gate", "live"),
    tasksAtStage(page, "revising", "Changes requested", "warn"),
    findingsWithOutcome(page, "open", "Open findings"),
    findingsWithOutcome(page, "transferred", "Transferred, but to no open task", withoutReceiver),
    findingsWithOutcome(page, "accepted-risk", "Accepted risks"),
  ];
  return groups.filter(({ amount }) => amount > 0);
}

/** The top of the navigation, then the documents in folders that are cited most. */
function startingPoints(page: Page): CardView[] {
  const { documents, incoming } = page.model;
  const top = page.tree.root.children.filter(({ kind, path }) => kind === "section" || !isHousekeeping(path));
  const citations = ({ path }: Document): number => incoming.get(path)?.length ?? 0;
  const mostCited = documents
    .filter((document) => citations(document) > 1 && document.path.includes("/") && !isNoLongerInForce(document))
    // A change is cited by its own parts, and a task by its subtasks.
    .filter((document) => !document.builtIn?.work && !hasEnded(document))
    .sort((left, right) => citations(right) - citations(left))
    .slice(0, MOST_CITED);
  return [...top, ...mostCited].slice(0, MOST_STARTING_POINTS).map((child) => cardView(page, child));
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
    attention: needsAttention(page),
    inProgress: inProgressHtml(page),
    start: startingPoints(page),
    tiles: page.isPublic ? [] : healthTiles(page),
  });
  return { tab: "overview", title: page.title, description: summary, main };
}
