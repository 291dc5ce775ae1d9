// Clusters, neighbourhoods, layout, labels and finding.
import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "../../src/graph/clearest-layout.js";
import { overlap } from "../../src/graph/geometry.js";
import { placeLabels, zoomed } from "../../src/graph/labels.js";
import { createViews } from "../../src/graph/view.js";
import { findNodes } from "../../theme/scripts/find.js";
import { sampleGraph } from "./sample-graph.js";

const choice = (change = {}) => ({ hiddenTypes: new Set(), hiddenRelations: new Set(), cluster: [], ...change });
const edge = (from, to) => ({ from, to, type: "depends_on", inferred: false, bridge: false });
const between = (min, max) => fc.integer({ min, max });

test("opening clusters reaches every document exactly once, in pictures of bounded size", () => {
  const property = fc.property(
    between(251, 800),
    between(0, 1600),
    fc.constantFrom(1, 2, 7, 400),
    (size, edges, groups) => {
      const graph = sampleGraph(size, edges);
      for (const [index, node] of graph.nodes.entries()) node.sections = [`group ${index % groups}`];
      const { viewOf } = createViews(graph);
      const urlsUnder = (cluster) => {
        const { marks } = viewOf(choice({ cluster })).scene;
        expect(marks.length).toBeLessThanOrEqual(marks[0].cluster ? 24 : 60);
        return marks.flatMap((mark) => mark.node?.url ?? urlsUnder(mark.cluster.trail));
      };
      expect(urlsUnder([]).sort()).toEqual(graph.nodes.map((node) => node.url).sort());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 12 });
});

test("marks stay in the frame and labels apart, at any width and zoom", () => {
  const property = fc.property(
    between(2, 70),
    between(0, 120),
    between(300, 1400),
    between(6, 80),
    (size, edges, width, zoom) => {
      const { scene } = createViews(sampleGraph(size, edges)).viewOf(choice());
      const layout = layOut(scene, { width, height: 500 });
      expect(layout.places.every(({ x, y }) => x > 0 && x < width && y > 0 && y < 500)).toBe(true);
      const labels = placeLabels(scene, zoomed(layout, zoom / 10), [...scene.marks.keys()]);
      expect(labels.some((label) => labels.some((other) => other !== label && overlap(label, other)))).toBe(false);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test("the neighbourhood in a long chain is a short stretch of it", () => {
  const { nodes } = sampleGraph(502, 0);
  const { viewOf } = createViews({ nodes, edges: nodes.slice(1).map((_, index) => edge(index, index + 1)) });
  expect(viewOf(choice({ focus: 200 })).scene.marks).toHaveLength(7);
});

test("the neighbourhood of a hub says what it leaves out", () => {
  const { nodes } = sampleGraph(400, 0);
  const { viewOf } = createViews({ nodes, edges: nodes.map((_, index) => edge(index, 0)) });
  expect(viewOf(choice({ focus: 0 }))).toMatchObject({
    summary: "60 documents, 340 neighbours not drawn",
    alternative: "more",
  });
  expect(viewOf(choice({ focus: 0, expanded: true })).scene.marks).toHaveLength(250);
});

test("a declared relation is not drawn as inferred because prose also links there", () => {
  const edges = [{ ...edge(0, 1), type: "links_to", inferred: true }, edge(0, 1)];
  const { viewOf } = createViews({ nodes: sampleGraph(2, 0).nodes, edges });
  expect(viewOf(choice()).scene.links).toMatchObject([{ inferred: false }]);
  expect(viewOf(choice({ hiddenRelations: new Set(["depends_on"]) })).scene.links).toMatchObject([{ inferred: true }]);
});

test("finding puts an exact id first and takes words in any order", () => {
  const nodes = sampleGraph(30, 0).nodes.reverse();
  expect(nodes[findNodes(nodes, "DOC-2")[0]].id).toBe("doc-2");
  expect(findNodes(nodes, "28 retry")).toEqual([1]);
  expect(findNodes(nodes, " ")).toEqual([]);
});
