// A reviewer follows links between decisions, features, tasks, findings and files. The real commands write the records.
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { describeInBrowser, newPage } from "../support/browser.js";
import { ok } from "../support/plane.js";
import { repoWith } from "../support/repo.js";
import { buildSite, contract, deadLinks } from "../support/site.js";

const code = (name) => Array.from({ length: 8 }, (_, line) => `export const ${name}${line} = ${line};\n`).join("");
const decision = (title, fields) => `---\ntype: decision\n${fields}\n---\n# ${title}\n`;
const relation = (type, target) => `relations: [{ type: ${type}, target: ${target} }]`;

const FILES = {
  ".ai/config.yaml": "version: 1\n",
  ".ai/tasks/queue/later/task.yaml": contract("later", `feature: "C#"\n${relation("implements", "specs/lost.md")}`),
  "package.json": '{ "name": "tides" }',
  "src/wait.js": code("wait"),
  "src/tide.js": code("tide"),
  "src/clock.js": code("clock"),
  "src/.gitkeep": "",
  "docs/guide.md": "---\nvisibility: public\n---\n# Guide\n",
  "docs/old.md": decision("Retry", `id: old\nstatus: active\nvisibility: public\n${relation("informs", "zebra.md")}`),
  "docs/new.md": decision("Back off", `status: proposed\n${relation("supersedes", "old")}`),
  "docs/no.md": decision("Never retry", `status: rejected\n${relation("supersedes", "old")}`),
  "docs/adr/0001-logs.md": "# Use logs\n\nStatus: accepted\n\nAmends ADR-9\n",
};

function workedRepo() {
  const repo = repoWith(FILES).commit();
  const append = (...paths) =>
    repo.write(Object.fromEntries(paths.map((path) => [path, `${repo.read(path)}// More\n`])));
  const terms = ["--start", "--risk", "low", "--target", "src", "--command", "true"];
  const start = (id, title, ...flags) => ok(repo, "task", "new", title, "--id", id, ...terms, ...flags);

  start("cap", "Cap the wait", "--feature", "C++");
  ok(repo, "task", "amend", "cap", "--reason", "The guide must say so", "--target", "docs/guide.md");
  append("src/wait.js", "src/tide.js", "docs/guide.md");
  ok(repo, "submit", "cap", "--tool", "codex", "--summary", "Capped");
  const findings = ["--finding", "No jitter", "--finding", "Clocks may skew"];
  ok(repo, "qa", "cap", "--tool", "claude", "--decision", "accept", "--summary", "It holds", ...findings);
  const dispositions = [
    "--transfer",
    "review-1-1=Too large",
    "--to",
    "later",
    "--accept-risk",
    "review-1-2=It is rare",
  ];
  ok(repo, "closeout", "cap", ...dispositions, "--owner", "Ann");
  ok(repo, "task", "done", "cap");
  ok(repo, "mv", "src/tide.js", "src/sea/level.js");
  repo.commit();

  start("rename", "Rename the wait");
  repo.git("mv", "src/wait.js", "src/delay.js");
  append("src/delay.js");
  repo.git("mv", "src/.gitkeep", "src/__init__.py");
  ok(repo, "task", "done", "rename");
  ok(repo, "task", "reopen", "rename", "--reason", "One more case");
  return repo;
}

describeInBrowser("the trail", () => {
  let repo = null;
  let built = null;
  let page = null;
  const open = (path) => page.goto(`${pathToFileURL(built.out)}/${path}`);
  const read = async (selector) => (await page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ");
  async function follow(name, within = "main") {
    const before = page.url();
    await page.locator(`${within} a:text-is("${name}")`).first().click();
    await page.waitForURL((url) => url.href !== before);
  }

  beforeAll(async () => {
    repo = workedRepo();
    built = buildSite(repo);
    page = await newPage({ viewport: { width: 375, height: 700 } });
  });

  test("a proposal to supersede shows as one, and a rejected one changes nothing", async () => {
    await open("decisions.html");
    expect(await read("main")).not.toContain("Superseded");
    await follow("Retry");
    expect(await read(".notice")).toBe("A successor is proposed: Back off. It has not taken effect.");
    expect(await read(".connections")).toContain("Proposed successor Back off Proposed Never retry Rejected");
  });

  test("C++ and C# are two features", async () => {
    await open("features.html");
    await follow("C#");
    expect(await read(".board")).not.toContain("Cap the wait");
    await open("features.html");
    await follow("C++");
    expect(await read(".board")).toContain("Cap the wait");
  });

  test("a task lists its amendments and its files, and each file leads back to it", async () => {
    await open("tasks/cap.html");
    expect(await read("section:has(> #amendments)")).toMatch(
      /The guide must say so.*target_files Added docs\/guide.md$/,
    );
    expect(await read(".changed-files")).toBe(
      "Modified docs/guide.md Modified src/tide.js now src/sea/level.js move inferred from its content " +
        "Modified src/wait.js now src/delay.js",
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
    await follow("docs/guide.md");
    expect(await read(".connections")).toContain("Changed by tasks Cap the wait Done");
    expect(deadLinks(built)).toEqual([]);
  });

  test("a file keeps its tasks after a move, and names reopened and active ones", async () => {
    await open("code/src/delay.js.html");
    expect(await read("main")).toMatch(
      /Rename the wait .*Moved from src\/wait.js.*Cap the wait Done Modified as src\/wait/,
    );
    expect(await read("main")).not.toContain("inferred");
    await follow("Rename the wait");
    expect(await read("section:has(> #files)")).toContain("not finished");
    expect(await read(".changed-files")).toBe(
      "Deleted src/.gitkeep Added src/__init__.py Moved src/delay.js from src/wait.js",
    );
    await open("code/src/sea/level.js.html");
    expect(await read("main")).toContain("Cap the wait Done Modified as src/tide.js move inferred from its content");
    await open("code/src/clock.js.html");
    expect(await read("main")).toMatch(/Active tasks that may change it .*Rename the wait/);
  });

  test("a transferred finding stays in the register, and joins the two tasks", async () => {
    await open("findings.html");
    expect(await read("tbody")).toMatch(/No jitter Too large Transferred.*To Title of later/);
    await follow("Title of later");
    expect(await read("section:has(> #received)")).toContain("From Cap the wait No jitter Too large Owner: Ann.");
    await follow("Cap the wait");
    expect(await read(".finding:target")).toContain("No jitter");
    await follow("later", ".finding:target");
    expect(await read("h1")).toBe("Title of later");
    expect(ok(repo, "task", "later").stdout).toContain("review-1-1 of cap: No jitter");
  });

  test.each([
    ["pages/docs/old.html", "Informs zebra.md Not found"],
    ["pages/docs/adr/0001-logs.html", "Amends 9 Not found"],
    ["tasks/later.html", "Implements specs/lost.md Not found"],
  ])("%s shows its dangling relation", async (path, words) => {
    await open(path);
    expect(await read(".connections")).toContain(words);
  });

  test("a public site has none of it", () => {
    const { files } = buildSite(repo, "--public");
    const written = Object.keys(files).filter((path) => !path.startsWith("assets/"));
    const secret = /Cap the wait|jitter|zebra|Back off|src\/|Changed by|supersed|\bsuccessor\b/i;
    expect(written.filter((path) => secret.test(files[path]))).toEqual([]);
  });

  test("a blueprint has the task's accepted risks", () => {
    const { spec } = ok(repo, "blueprint", "init", "--from-task", "cap", "--json").json();
    expect(repo.read(spec)).toContain("## Accepted risks\n\n- Clocks may skew (reason: It is rare; owner: Ann)");
    expect(repo.read(spec)).toContain("- No jitter (reason: Too large; moved to later; owner: Ann)");
  });
});
