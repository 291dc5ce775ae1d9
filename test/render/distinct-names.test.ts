// Names that differ only in a sign or a mark stay apart.
import { expect, test } from "vitest";
import { evidenceAnchors, findingAnchors } from "../../src/model/anchors.js";
import { sameName } from "../../src/model/wording.js";
import { repoWith } from "../support/repo.js";
import { buildSite, contract, deadLinks } from "../support/site.js";

test.each([
  ["C++", "C#"],
  ["C++", "C"],
  ["C++17", "C17"],
  ["$ prices", "€ prices"],
  ["A*", "A"],
  [".NET", "net"],
  ["バス", "パス"],
  ["दिन", "दान"],
  ["🔴", "🟢"],
  ["?", "!"],
])("%s is not %s", (left, right) => {
  expect(sameName(left, right)).toBe(false);
});

test.each([
  ["Dead letters", "dead-letters"],
  ["Café", "cafe"],
  ["Q & A", "q&a"],
  ["Search & filter", "search-filter"],
  ["🚀 Launch", "launch"],
  ["@tides/core", "tides-core"],
  ["Import+export", "Import → export"],
  ["`retry` limits!", "retry_limits"],
])("%s is %s", (left, right) => {
  expect(sameName(left, right)).toBe(true);
});

test("only the later of two clashing anchors changes", () => {
  const ids = ["c++", "c#", "a.b"];
  const findings = ids.map((id) => ({ id }));
  expect(ids.map(findingAnchors([{ findings }]))).toEqual(["finding-c-", "finding-c-~2", "finding-a-b"]);
  expect(ids.map(evidenceAnchors(ids))).toEqual(["evidence-c-", "evidence-c-~2", "evidence-a-b"]);
});

test("features and notes keep pages and anchors of their own, and a command takes only the feature named", () => {
  const features = { one: "C++", two: "C#", three: "Dead letters", four: "dead-letters" };
  const tasks = Object.entries(features).map(([id, name]) => [
    `.ai/tasks/queue/${id}/task.yaml`,
    contract(id, `feature: "${name}"`),
  ]);
  const repo = repoWith({
    ...Object.fromEntries(tasks),
    ".ai/config.yaml": "version: 1",
    ".ai/tasks/queue/one/c++.md": "Plus",
    ".ai/tasks/queue/one/c#.md": "Sharp, not [plus](c++.md)",
  }).commit();
  const built = buildSite(repo);
  const pages = Object.keys(built.files).filter((path) => path.startsWith("features/"));
  expect(pages).toHaveLength(3);
  expect(pages).toContain("features/dead-letters.html");
  const notes = built.site.read("tasks/one.html").match(/(?<=id=")note-[^"]*/g);
  expect(new Set(notes).size).toBe(2);
  expect(deadLinks(built)).toEqual([]);
  const listed = repo.ai("tasks", "--feature", "c#", "--json").json().tasks;
  expect(listed.map(({ id }) => id)).toEqual(["two"]);
  const reports = ["C++", "C#"].map((name) => repo.docs("export", "--feature", name, "--json").json().out);
  expect(new Set(reports).size).toBe(2);
});
