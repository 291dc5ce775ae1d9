// `ai blueprint`, through the real commands.
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { newTask, ok } from "../../support/plane.js";
import { repoWith } from "../../support/repo.js";
import { PNG, textOf } from "../../support/site.js";
import { planeStage, readyStage, workedStage } from "../../support/stages.js";

const spec = (body, more = "") => `---\ntitle: Login\npreset: backend\n${more}---\n${body}`;
const sectionsOf = (html) => [...html.matchAll(/<h2 id="[^"]*">(.*?)<\/h2>/g)].map(([, title]) => title);
const build = (repo, text) => repo.write({ "a.spec.md": text }).ai("blueprint", "build", "a.spec.md", "--out", "-");
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

describe("init", () => {
  test("writes the preset's sections, lints clean and never overwrites", () => {
    const repo = planeStage();
    const { spec: path } = ok(repo, "blueprint", "init", 'Login: "v2"', "--preset", "api-only", "--json").json();
    expect(path).toBe("docs/blueprints/login_v2.spec.md");
    expect(repo.read(path)).toContain("# API Endpoints");
    expect(repo.read(path)).not.toContain("# Motion Spec");
    expect(repo.lint()).toEqual([]);
    expect(sectionsOf(ok(repo, "blueprint", "build", path, "--out", "-").stdout)).toEqual([]);
    repo.write({ [path]: "mine" });
    expect(repo.ai("blueprint", "init", "Login v2").status).toBe(3);
    expect(repo.read(path)).toBe("mine");
    expect(repo.ai("blueprint", "init").status).toBe(2);
  });

  test("fills from a task only what it records", () => {
    const repo = readyStage("medium");
    const { spec: path, filled } = ok(repo, "blueprint", "init", "--from-task", "t1", "--json").json();
    expect(filled).toEqual(["Execution Summary", "File Inventory", "QA Checklist"]);
    expect(repo.read(path)).toContain("| `src/retry/wait.js` | modified | allowed |");
    expect(repo.read(path)).toContain("# QA Checklist\n<!-- ai:source task.yaml#acceptance_tests -->");
    expect(repo.read(path)).toContain("# Risks\n<!-- ai:needs-judgment ");
    expect(repo.lint()).toEqual([]);
    const html = ok(repo, "blueprint", "build", path, "--out", "-").stdout;
    expect(sectionsOf(html)).toEqual(filled);
    expect(html).not.toMatch(/ai:(?:source|needs)/);
  });

  test("names both sides of a rename, each with its scope", () => {
    const repo = workedStage("low");
    repo.git("mv", "secret/ledger.txt", "src/retry/ledger.txt");
    const text = repo.read(ok(repo, "blueprint", "init", "--from-task", "t1", "--json").json().spec);
    expect(text).toContain("| `secret/ledger.txt` | renamed to `src/retry/ledger.txt` | forbidden |");
    expect(text).toContain("| `src/retry/ledger.txt` | renamed from `secret/ledger.txt` | allowed |");
  });

  test("keeps task text as text, and gives a queued task no files", () => {
    const repo = planeStage().write({ "src/retry/other.js": "1\n" });
    const words = "# A [link](gone.md) <b>x</b> *y* _z_ [[id]] $a$ &amp; <!-- c --> a|b";
    newTask(repo, "t2", "low", { flags: ["--purpose", words, "--accept", `1. Uses ${TOKEN}`] });
    const { spec: path, filled } = ok(repo, "blueprint", "init", "--from-task", "t2", "--json").json();
    expect(filled).toEqual(["Overview", "QA Checklist"]);
    expect(repo.lint().filter(({ file }) => file === path)).toEqual([]);
    const text = textOf(ok(repo, "blueprint", "build", path, "--out", "-").stdout);
    expect(text).toContain(words);
    expect(text).toContain("1. Uses [redacted]");
  });
});

describe("build", () => {
  test("orders sections by the preset, and drops nothing", () => {
    const body = [
      "Preamble[^n] and [risks](#risks).\n\n# Rollout\nSlowly.\n\n# Risks\nFirst.\n\n# Notes\n<!-- none -->",
      "# Motion\nBefore.\n\n- Target: Door\n  Property: colour #fff\n  Duration: > 2s\n  Own key: `a`: b\n\nAfter.",
      "# API\n## POST /login\nSigns in.\n### Responses\n#### 200 OK\n```sh\n# Not a section\n```",
      "# Architecture\n```mermaid\nflowchart LR\n  A --> B\n```\n\n# Risks\nSecond.\n\n[^n]: Footnote.",
    ].join("\n\n");
    const { status, stdout } = build(planeStage(), spec(body, "team: Doors\n"));
    expect(status).toBe(0);
    expect(sectionsOf(stdout)).toEqual(["API", "Architecture", "Risks", "Risks", "Rollout", "Motion"]);
    const kept = "Doors|Preamble|Footnote.|Before.|colour #fff|> 2s|a: b|After.|Signs in.|# Not a section|Second.";
    for (const words of kept.split("|")) expect(textOf(stdout)).toContain(words);
    expect(stdout).toMatch(/class="method good">POST<.*<svg/s);
    expect(stdout).toMatch(/<a href="#(p\d+-risks)">risks<.*<h2 id="\1">/s);
  });

  test("reports each fault at its line, and still writes the page", () => {
    const body = "# Validation\n- Field: a\n  Type: Text\n- Field: b\n\n# Architecture\n```mermaid\nnonsense\n```\n";
    const repo = planeStage().write({ "a.spec.md": spec(body).replace("backend", "backen") });
    const run = repo.ai("blueprint", "build", "a.spec.md", "--json");
    expect(run.status).toBe(1);
    expect(run.json().diagnostics).toMatchObject([
      { code: "blueprint-preset-unknown", line: 3 },
      { code: "blueprint-key-missing", file: "a.spec.md", line: 8 },
      { code: "diagram-invalid", line: 12 },
    ]);
    expect(repo.read(".ai/_reports/a.blueprint.html")).toContain("Missing: Type");
  });

  test("embeds only PNG files that are in the repository", () => {
    const outside = repoWith({ "o.png": PNG }).path("o.png");
    const repo = planeStage().write({ "ok.png": PNG, "own.png": PNG, "text.png": "words", ".gitignore": "own.png\n" });
    symlinkSync(outside, repo.path("link.png"));
    const refused = ["gone.png", "own.png", "link.png", "text.png", "../o.png", outside];
    const paths = ["ok.png", ...refused].map((path) => `    - ${path}\n`).join("");
    const run = build(repo, spec(`# UI States\n- State: a\n  Surface: b\n  Expected: c\n  Evidence:\n${paths}`));
    expect(run.status).toBe(0);
    expect(run.stdout.match(/data:image\/png/g)).toHaveLength(1);
    expect(run.stdout.match(/Picture not shown/g)).toHaveLength(refused.length);
    expect(run.stderr).toContain("a.spec.md:11:1: warning");
  });

  test("redacts secrets, and leaves paths as they were written", () => {
    const repo = planeStage();
    const body = `# Notes\nIn ${repo.root}/src, ${TOKEN}\n\n\`\`\`json\n{ "password": "hunter2x" }\n\`\`\`\n`;
    const { stdout } = build(repo, spec(body, "api_key: abc123def\n"));
    expect(textOf(stdout)).toContain(`In ${repo.root}/src, [redacted]`);
    for (const secret of ["hunter2x", "abc123def"]) expect(stdout).not.toContain(secret);
  });

  test("replaces its own page but no other file, and needs a spec", () => {
    const repo = planeStage().write({ "a.spec.md": spec("# Notes\nHello.\n") });
    const to = (out) => repo.ai("blueprint", "build", "a.spec.md", "--out", out).status;
    expect([to("page.html"), to("page.html"), to("a.spec.md")]).toEqual([0, 0, 2]);
    expect(["gone.md", "src"].map((path) => repo.ai("blueprint", "build", path).status)).toEqual([2, 2]);
  });
});
