// The cache saves work and never changes the result.
import { cpSync, renameSync, rmSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { repoWith, snapshot } from "../support/repo.js";
import { buildSite, contract, differences, PNG } from "../support/site.js";

const CACHE = ".ai/.local/cache";
const document = (at, version) =>
  `---\nid: d${at}\nstatus: ${version % 2 ? "draft" : "active"}\nrelations: [{type: depends_on, target: d${(at + 1) % 6}}]\n---
# Title ${at} v${version}\n[next](${(at + 2) % 6}.md) [[task_1]] ![](p.png)`;
const smallPlane = () =>
  repoWith({
    ".ai/config.yaml": "version: 1",
    ".ai/tasks/queue/task_1/task.yaml": contract("task_1", "relations: [{type: implements, target: d0}]"),
    "p.png": PNG,
    ...Object.fromEntries([0, 1, 2, 3, 4, 5].map((at) => [`${at}.md`, document(at, 0)])),
  });

test("a warm build equals a cold one after each of a series of changes", () => {
  const repo = smallPlane().commit();
  const move = (from, to) => {
    if (repo.has(from)) renameSync(repo.path(from), repo.path(to));
  };
  const changes = [
    (at, step) => repo.write({ [`${at}.md`]: document(at, step + 1) }),
    (at, step) => move(`${at}.md`, `moved-${step}.md`),
    (at) => rmSync(repo.path(`${at}.md`), { force: true }),
    (_, step) => {
      repo.write({ "p.png": `picture ${step}` });
      move(".ai/tasks/queue", ".ai/tasks/active");
    },
  ];
  expect(repo.docs("build", "--json").json().parsed).toBe(7);
  fc.sample(fc.noBias(fc.nat(5)), { seed: 7, numRuns: 8 }).forEach((at, step) => {
    changes[step % changes.length](at, step);
    expect(repo.docs("build", "--json").json().parsed).toBeLessThanOrEqual(1);
    const cold = buildSite(repo, "--no-cache").files;
    expect(differences(snapshot(repo.path(".ai/_site")), cold), `step ${step}`).toEqual([]);
  });
});

test("--no-cache neither writes nor reads it", () => {
  const repo = smallPlane();
  buildSite(repo, "--no-cache");
  expect(repo.has(".ai/.local")).toBe(false);
  buildSite(repo);
  const before = snapshot(repo.path(CACHE));
  expect(buildSite(repo.write({ "0.md": "# Changed" }), "--no-cache").parsed).toBe(7);
  expect(snapshot(repo.path(CACHE))).toEqual(before);
});

test("a cache that is corrupt, or from another checkout, is ignored", () => {
  const repo = smallPlane();
  const other = smallPlane();
  const { files } = buildSite(repo);
  cpSync(repo.path(".ai/.local"), other.path(".ai/.local"), { recursive: true });
  Object.entries(snapshot(repo.path(CACHE))).forEach(([name, bytes], at) => {
    const damaged = at % 2 ? bytes.slice(0, 40) : bytes.replaceAll("Title", "Wrong");
    repo.write({ [`${CACHE}/${name}`]: Buffer.from(damaged, "latin1") });
  });
  for (const built of [buildSite(repo), buildSite(other)])
    expect([built.parsed, differences(built.files, files)]).toEqual([7, []]);
});

test("an edit that keeps a file's size and date is still seen", async () => {
  const repo = smallPlane();
  const backdate = () => utimesSync(repo.path("0.md"), 1e9, 1e9);
  backdate();
  // Only a file that has lain still for two seconds is trusted by its signature.
  await setTimeout(2200);
  buildSite(repo);
  repo.edit("0.md", "Title", "Other");
  backdate();
  await setTimeout(2200);
  expect(buildSite(repo).files["pages/0.html"]).toContain("Other 0");
});
