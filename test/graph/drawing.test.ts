// The static drawings: a page's local graph and the standalone file.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { localGraph } from "../../src/graph/local-graph.js";
import { graphSvg } from "../../src/graph/svg.js";
import { COLOURS } from "../../src/graph/svg-styles.js";
import { shortenToWidth } from "../../src/graph/text.js";
import { sampleGraph } from "./sample-graph.js";

const neighbour = { title: "Queues", href: "../queues.html", label: "depends on", outgoing: true, inferred: false };

test("a full local graph links every neighbour in about 3 KB", () => {
  const neighbours = Array.from({ length: 12 }, (_, index) => ({ ...neighbour, outgoing: index > 4 }));
  const svg = localGraph("Retries", neighbours, 3);
  expect(svg.match(/<a href="..\/queues.html">/g)).toHaveLength(12);
  expect(svg).toContain("3 more not drawn");
  expect(svg).not.toContain("dasharray");
  expect(svg.length).toBeLessThan(3200);
  expect(localGraph("Retries", [], 0)).toBe("");
});

test("a local graph dashes inferred links, escapes titles and gives a long one a tooltip", () => {
  const tail = " and more".repeat(9);
  const svg = localGraph("<b>", [{ ...neighbour, title: `<b>${tail}`, inferred: true }], 0);
  expect(svg).toContain("stroke-dasharray");
  expect(svg).toContain(`title="&lt;b&gt;${tail}"`);
  expect(svg).not.toContain("<b>");
  expect(localGraph("Tides", [{ ...neighbour, title: "港".repeat(14) }], 0)).toContain(' title="港');
});

test("shortening never splits a surrogate pair", () => {
  expect(shortenToWidth("😀".repeat(40), 100, 12)).toMatch(/^(😀)+…$/u);
});

test.each([0, 1, 2, 20, 400])("the file for %i documents is repeatable and has no stray numbers", (size) => {
  const graph = sampleGraph(size, size > 1 ? size : 0);
  const svg = graphSvg(graph, "A & B\u0001");
  expect(svg).toBe(graphSvg(structuredClone(graph), "A & B\u0001"));
  expect(svg).toContain("<title>A &amp; B\ufffd</title>");
  expect(svg).not.toMatch(/NaN|Infinity|undefined/);
  expect(svg.includes('class="graph-bubble')).toBe(size > 250);
});

test("the file's colours are the theme's", () => {
  const tokens = readFileSync("theme/styles/tokens.css", "utf8");
  for (const [name, pair] of Object.entries(COLOURS))
    expect(tokens).toContain(`--${name}: light-dark(${pair.join(", ")})`);
});
