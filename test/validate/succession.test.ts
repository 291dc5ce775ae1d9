// Which documents are superseded, and which only have a successor proposed.
import { expect, test } from "vitest";
import { isNoLongerInForce } from "../../src/model/in-force.js";
import { followedAmong, parseGuidance } from "../../src/parse/guidance.js";
import { assessHealth } from "../../src/validate/health.js";
import { openProposalsFor, successorsInForce } from "../../src/validate/succession.js";
import { repoWith } from "../support/repo.js";
import { buildSite, textOf } from "../support/site.js";
import { modelOf } from "./in-memory.js";

const decision = (id, fields) => `---\nid: ${id}\ntype: decision\n${fields}\n---\n# Title of ${id}\n`;
const relation = (type, target) => `relations: [{ type: ${type}, target: ${target} }]`;
const REPLACES_OLD = relation("supersedes", "old");

test.each([
  ["status: accepted", "superseded", 0],
  ["status: deprecated", "superseded", 0],
  ["owner: ann", "superseded", 0],
  ["status: Proposed", "active", 1],
  ["status: draft", "active", 1],
  ["draft: true", "active", 1],
  ["status: Last Call", "active", 1],
  ["status: Review", "active", 1],
  ["status: rejected (too costly)", "active", 0],
  ["status: withdrawn", "active", 0],
])("a successor with %s leaves the earlier one %s", async (fields, status, proposals) => {
  const files = {
    "old.md": decision("old", "status: active"),
    "new.md": decision("new", `${fields}\n${REPLACES_OLD}`),
    "guide.md": "See [[old]].",
  };
  const model = await modelOf(files);
  const old = model.byId.get("old");
  expect(old.status).toBe(status);
  expect(model.documents).toContain(old);
  expect(isNoLongerInForce(old)).toBe(status === "superseded");
  expect(assessHealth(model).outdated).toHaveLength(status === "superseded" ? 1 : 0);
  expect(openProposalsFor(model, old)).toHaveLength(proposals);
  const forAgents = followedAmong(Object.entries(files).map(([path, text]) => parseGuidance({ path, text })));
  expect(forAgents.some(({ id }) => id === "old")).toBe(status === "active");
});

test.each([
  ["superseded", "supersedes"],
  ["active", "proposes_to_supersede"],
])("a document that is %s and names a draft as its successor gives %s", async (status, type) => {
  const { edges } = await modelOf({
    "old.md": decision("old", `status: ${status}\n${relation("superseded_by", "new")}`),
    "new.md": decision("new", "status: draft"),
  });
  expect(edges.map((edge) => edge.type)).toEqual([type]);
});

test.each([
  ["status: proposed", true],
  ["status: In review", true],
  ["draft: true", true],
  ["status: superseded in part by 12", true],
  ["status: draft", false],
  ["status: withdrawn", false],
  ["status: superseded by 12", false],
])("whether agents get a rule with %s is %s", (fields, isGiven) => {
  const rule = parseGuidance({ path: ".ai/rules/tabs.md", text: `---\n${fields}\n---\nUse tabs.` });
  expect(followedAmong([rule]).length > 0).toBe(isGiven);
});

test("a private successor leaves no trace in a public site", () => {
  const repo = repoWith({
    "docs/old.md": decision("old", "status: active\nvisibility: public"),
    "docs/new.md": decision("new", `status: active\n${REPLACES_OLD}`),
  });
  expect(textOf(buildSite(repo, "--public").site.read("pages/docs/old.html"))).not.toMatch(/supersed/i);
});

test("what holds in a document's place is found through any chain, the nearest first", async () => {
  const step = (at) => [`step-${at}.md`, decision(`step-${at}`, at ? relation("supersedes", `step-${at - 1}`) : "")];
  const model = await modelOf({
    ...Object.fromEntries(Array.from({ length: 50 }, (_, at) => step(at))),
    "turn.md": decision("turn", relation("supersedes", "step-3")),
    "withdrawn.md": decision("withdrawn", `status: deprecated\n${relation("supersedes", "step-3")}`),
  });
  const holdingFor = (id) => successorsInForce(model, model.byId.get(id)).map((entry) => entry.id);
  expect(holdingFor("step-0")).toEqual(["turn", "step-49"]);
  expect(holdingFor("step-4")).toEqual(["step-49"]);
  expect(holdingFor("step-49")).toEqual([]);
});
