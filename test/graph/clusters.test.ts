// How a large graph is divided, and what the parts are called.
import { expect, test } from "vitest";
import { layOut } from "../../src/graph/clearest-layout.js";
import { placeLabels } from "../../src/graph/labels.js";
import { createViews } from "../../src/graph/view.js";

const many = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));
const page = (name, sections, more = {}) => ({
  title: name,
  url: `${name}.html`,
  path: `${name}.md`,
  type: "untyped",
  sections,
  ...more,
});
const link = (from, to) => ({ from, to, type: "links_to", inferred: true, bridge: false });
const choice = (cluster) => ({ hiddenTypes: new Set(), hiddenRelations: new Set(), cluster });
const sceneOf = (nodes, edges = [], cluster = []) => createViews({ nodes, edges }).viewOf(choice(cluster)).scene;
const sizes = (...args) => Object.fromEntries(sceneOf(...args).marks.map(({ title, weight }) => [title, weight]));

const PLANS = [
  ...many(300, (at) => page(`old-${at}`, ["Plans", "Archive", `${1900 + Math.floor(at / 3)} plan`])),
  ...many(45, (at) => page(`new-${at}`, ["Plans", `Idea ${at % 15}`])),
  ...many(20, (at) => page(`rule-${at}`, ["Rules"])),
];

test("many small folders are gathered under the sections that hold them", () => {
  expect(sizes(PLANS)).toEqual({ Archive: 300, "All but Archive": 45, Rules: 20 });
  expect(Object.keys(sizes(PLANS, [], ["Plans", "Archive"]))).toEqual([
    "1900 to 1919",
    "1920 to 1939",
    "1940 to 1959",
    "1960 to 1979",
    "1980 to 1999",
  ]);
});

test("the way back leads to the picture that showed the cluster", () => {
  const { wayBack } = createViews({ nodes: PLANS, edges: [] });
  expect(wayBack(choice(["Plans", "Archive", "1900 to 1919"])).trail).toEqual(["Plans", "Archive"]);
  expect(wayBack(choice(["Plans", "Archive"])).trail).toEqual([]);
  expect(wayBack(choice([]))).toBeUndefined();
});

test("links between clusters keep their direction", () => {
  const { marks, links } = sceneOf(PLANS, [link(350, 0), link(351, 1), link(2, 352)]);
  const named = links.map(({ from, to, strength }) => `${marks[from].title} to ${marks[to].title}: ${strength}`);
  expect(named).toEqual(["Rules to Archive: 2", "Archive to Rules: 1"]);
});

test("a page that every other cites does not crowd out the links between clusters", () => {
  const nodes = [...many(130, (at) => page(`note-${at}`, [`Part ${at % 13}`])), page("Licence", [])];
  const toLicence = many(130, (at) => link(at, 130));
  const toNextPart = many(39, (at) => link(at, at + 1));
  const { marks, links } = sceneOf(nodes, [...toLicence, ...toNextPart]);
  const targets = links.filter(({ quiet }) => !quiet).map(({ to }) => marks[to].title);
  expect(targets.filter((title) => title === "Licence")).toHaveLength(2);
  expect(targets.filter((title) => title !== "Licence")).toHaveLength(13);
});

test("inside a cluster, its parts also say what they refer to outside", () => {
  const { viewOf } = createViews({ nodes: PLANS, edges: [link(0, 1), link(0, 70), link(1, 350), link(2, 351)] });
  expect(viewOf(choice(["Plans", "Archive"])).references[0]).toEqual([
    { title: "Rules", count: 2 },
    { title: "1920 to 1939", count: 1 },
  ]);
});

test("one large folder is divided by its links, and each part is named after its hub", () => {
  const nodes = many(90, (at) => page(`note-${at}`, ["Notes"]));
  const toHubs = many(90, (at) => link(at, at % 3));
  const within = many(87, (at) => link(at, at + 3));
  expect(sizes(nodes, [...toHubs, ...within, link(0, 1), link(4, 8)])).toEqual({
    "Around note-0": 30,
    "Around note-1": 30,
    "Around note-2": 30,
  });
});

test.each([
  [(at) => ({ tags: ["all", at < 40 ? "C++" : "C#"] }), { "Tagged C++": 40, "Tagged C#": 30 }],
  [
    (at) => ({ status: at < 40 ? "active" : at < 68 ? "draft" : undefined }),
    { Active: 40, Draft: 28, "Other statuses": 2 },
  ],
  [(at) => ({ type: at < 40 ? "rule" : "guide" }), { Rule: 40, Guide: 30 }],
  [(at) => ({ id: `N-${70 - at}` }), { "N-1 to N-35": 35, "N-36 to N-70": 35 }],
])("without links it is divided by tag, status, type or name: %#", (fields, expected) => {
  expect(sizes(many(70, (at) => page(`note-${at}`, [], fields(at))))).toEqual(expected);
});

test("sections that hold one page each are one cluster", () => {
  const singles = many(30, (at) => page(`skill-${at}`, [`Skill ${at}`]));
  expect(sizes([...singles, ...many(40, (at) => page(`rule-${at}`, ["Rules"]))])).toEqual({
    "Single pages": 30,
    Rules: 40,
  });
});

test("ranges are listed and drawn in their order, whatever their sizes", () => {
  const nodes = many(250, (at) => page(`note-${at}`, [], { id: `N-${at}` })).slice(2);
  const scene = sceneOf(nodes);
  expect(scene.marks.map(({ title }) => title.split(" ")[0])).toEqual(["N-2", "N-52", "N-101", "N-151", "N-200"]);
  const { places } = layOut(scene, { width: 900, height: 500 });
  expect(places).toEqual(places.toSorted((first, second) => first.y - second.y || first.x - second.x));
});

test("on a phone, every cluster has its name to the end", () => {
  const nodes = many(70, (at) => page(`note-${at}`, [`Harbour handbook for pilots, edition ${at % 10}`]));
  const scene = sceneOf(
    nodes,
    many(10, (at) => link(at, 10 + ((at + 1) % 3))),
  );
  const labels = placeLabels(scene, layOut(scene, { width: 340, height: 600 }), [...scene.marks.keys()]);
  expect(labels.map(({ lines }) => lines.join(" "))).toEqual(scene.marks.map(({ title }) => title));
});
