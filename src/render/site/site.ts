// The model to the site's files. Each file is drawn only when its content is asked for.

import { dataScript } from "../../model/data-script.js";
import { isDecision, summaryOf } from "../../model/entries.js";
import type { Model } from "../../model/model.js";
import type { RepoPath, SitePath } from "../../model/paths.js";
import { lazy } from "../../model/plain-data.js";
import type { TaskStage } from "../../model/stage.js";
import type { Task } from "../../model/task.js";
import type { PageIndex } from "../../search/page-index.js";
import { buildIndex, type IndexFile } from "../../search/site-index.js";
import { assessHealth } from "../../validate/health.js";
import { successorsInForce } from "../../validate/succession.js";
import { followTrail } from "../../validate/trail/trail.js";
import { assetRoute, createRouter, ROUTES, type Route } from "../router.js";
import { siteIcon, siteStyles } from "./branding.js";
import { findMentions } from "./code/mentions.js";
import { codeFolders, codePages } from "./code/pages.js";
import { decisionsPage } from "./decisions-page.js";
import { documentPage } from "./document-page.js";
import { drawingPage } from "./drawing-page.js";
import { entryRoutesOf, findReadme, frontDocument, siteTitle } from "./front.js";
import { documentGraph, graphPage } from "./graph-page.js";
import { healthPage } from "./health-page.js";
import { libraryPage } from "./library-page.js";
import { chooseLinkedFiles, type SampleListed } from "./linked-files.js";
import { llmsText, modelJson, sitemap } from "./machine-files.js";
import { overviewPage } from "./overview-page.js";
import type { Site, SiteFile } from "./page.js";
import { listSearchPages } from "./search-pages.js";
import { sectionPage } from "./section-page.js";
import { buildSections, withDocumentsOf } from "./sections.js";
import { sitePage, subjectPage, tabsOf } from "./shell.js";
import { boardPage, taskTablePage } from "./tasks/board.js";
import { featurePage, featuresPage } from "./tasks/feature-pages.js";
import { taskGraph, taskGraphPage } from "./tasks/graph-page.js";
import { registerPage } from "./tasks/register-page.js";
import { taskPage } from "./tasks/task-page.js";
import { traceabilityPage } from "./tasks/traceability-page.js";
import { surveyWork } from "./tasks/work.js";
import { usagePage } from "./usage-page.js";

export interface SiteInputs {
  readonly model: Model;
  readonly pageIndexes: ReadonlyMap<RepoPath, PageIndex>;
  readonly readListed: Site["readListed"];
  readonly sampleListed: SampleListed;
  readonly isPublic?: boolean;
  readonly code?: Site["code"];
  readonly usage?: Site["usage"];
}

/** What the site needs of the layers after this one. */
export interface SiteServices {
  readonly readTheme: Site["readTheme"];
  readonly stageOf: (task: Task) => TaskStage;
}

export interface SitePlan {
  readonly site: Site;
  readonly files: readonly SiteFile[];
  /** Apart from the rest, since their names are known only once the index is built. */
  readonly searchFiles: () => readonly SiteFile[];
}

export const isSearchFile = (path: string): boolean => path.startsWith("search/");

const asText = ({ path, content }: IndexFile): SiteFile => ({
  path: path as SitePath,
  content: () => new TextDecoder().decode(content),
});

const file = ({ path }: Route, content: SiteFile["content"]): SiteFile => ({ path, content });
const fromModel = ({ path }: Route, content: () => string): SiteFile => ({ path, content, isFromModel: true });
const data = (route: Route, value: () => unknown): SiteFile => fromModel(route, () => dataScript(route.url, value()));
const asset = (site: Site, name: string): SiteFile => file(assetRoute(name), () => site.readTheme(name));

function linkedFiles(site: Site): SiteFile[] {
  const { linked, router, readListed } = site;
  const copies = [...linked.copied].map(([path, { absolute, size }]) => ({
    ...file(router.copy(path), () => readListed(path) ?? ""),
    original: { absolute, size },
  }));
  const drawings = [...linked.drawings].map((path) =>
    sitePage(site, router.drawing(path), (page) => drawingPage(page, path)),
  );
  return [...copies, ...drawings];
}

function documentFiles(site: Site): SiteFile[] {
  const { model, router, tree } = site;
  return [
    sitePage(site, ROUTES.library, libraryPage),
    ...(model.documents.some(isDecision) ? [sitePage(site, ROUTES.decisions, decisionsPage)] : []),
    sitePage(site, ROUTES.graph, graphPage),
    data(ROUTES.graphData, () => documentGraph(model, router, tree)),
    asset(site, "graph.js"),
    ...tree.sections.map((section) =>
      sitePage(site, router.folder(section.path), (page) => sectionPage(page, section)),
    ),
    ...tree.readingOrder.map((document, order) =>
      subjectPage(site, document.path, (page) => documentPage(page, document, order)),
    ),
  ];
}

function taskFiles(site: Site): SiteFile[] {
  const { router, work } = site;
  return [
    sitePage(site, ROUTES.tasks, boardPage),
    sitePage(site, ROUTES.taskTable, taskTablePage),
    sitePage(site, ROUTES.taskGraph, taskGraphPage),
    data(ROUTES.taskGraphData, () => taskGraph(site)),
    asset(site, "task-graph.js"),
    sitePage(site, ROUTES.register, registerPage),
    sitePage(site, ROUTES.traceability, traceabilityPage),
    ...(work.features.length > 0 ? [sitePage(site, ROUTES.features, featuresPage)] : []),
    ...work.features.map((feature) =>
      sitePage(site, router.feature(feature.name), (page) => featurePage(page, feature)),
    ),
    ...work.tasks.map((item) => subjectPage(site, item.task.path, (page) => taskPage(page, item))),
  ];
}

function assetFiles(site: Site): SiteFile[] {
  return [
    ...["site.js", "search.js", "zoom.js", "notices.txt"].map((name) => asset(site, name)),
    file(assetRoute("site.css"), () => siteStyles(site)),
    file(assetRoute("icon.svg"), () => siteIcon(site)),
  ];
}

const filesWithRoutes = ({ copied, drawings }: Site["linked"]): string => [...copied.keys(), ...drawings].join("\0");

/** With `earlier`, only the text of some documents differs from that site's, so most of what it worked out still holds. */
export function listSiteFiles(inputs: SiteInputs, { readTheme, stageOf }: SiteServices, earlier?: Site): SitePlan {
  const { model, pageIndexes, readListed, sampleListed, isPublic = false, usage, code } = inputs;
  const { docs } = model.config;
  const tree = earlier ? withDocumentsOf(model, earlier.tree) : buildSections(model);
  const work = earlier?.work ?? surveyWork(model.tasks, stageOf);
  const linked = chooseLinkedFiles(model, sampleListed);
  const folders = earlier?.folders ?? {
    sections: new Set(tree.sections.map(({ path }) => path)),
    code: new Set(code ? codeFolders(code) : []),
  };
  const readme = findReadme(model);
  const codeFiles = [...(code?.files.keys() ?? [])];
  const keepsRoutes = earlier && filesWithRoutes(earlier.linked) === filesWithRoutes(linked);
  const router = keepsRoutes
    ? earlier.router
    : createRouter(entryRoutesOf(inputs), {
        folders: [...folders.sections],
        features: work.features.map((feature) => feature.name),
        copies: [...linked.copied.keys()],
        drawings: [...linked.drawings],
        codeFolders: [...folders.code],
      });
  const mentions = lazy(() => findMentions(model, work));
  const site: Site = {
    title: siteTitle(inputs, readme),
    tabs: tabsOf({ model, isPublic, usage, code }),
    mentionsOf: (path) => mentions()(path),
    successorsInForce: (document) => successorsInForce(model, document),
    health: lazy(() => assessHealth(model)),
    trail:
      earlier?.trail ??
      lazy(() => followTrail(model, [...model.documents.map(({ path }) => path), ...codeFiles], readListed)),
    model,
    router,
    tree,
    work,
    linked,
    folders,
    isPublic,
    readListed,
    readTheme,
    usage,
    code,
  };

  const files: SiteFile[] = [
    ...(frontDocument(model) ? [] : [sitePage(site, ROUTES.overview, (page) => overviewPage(page, readme))]),
    ...(isPublic ? [] : [sitePage(site, ROUTES.health, healthPage)]),
    ...(usage ? [sitePage(site, ROUTES.usage, (page) => usagePage(page, usage))] : []),
    ...(model.documents.length > 0 ? documentFiles(site) : []),
    ...(model.tasks.length > 0 ? taskFiles(site) : []),
    ...(code ? codePages(site, code) : []),
    ...linkedFiles(site),
    ...assetFiles(site),
    fromModel(ROUTES.model, () => modelJson(site)),
    fromModel(ROUTES.llms, () => llmsText(site, readme && summaryOf(readme))),
  ];
  const pages = files.map(({ path }) => path).filter((path) => path.endsWith(".html"));
  const { url } = docs;
  if (url) files.push(file(ROUTES.sitemap, () => sitemap(url, pages)));
  return { site, files, searchFiles: lazy(() => buildIndex(listSearchPages(inputs), pageIndexes).map(asText)) };
}
