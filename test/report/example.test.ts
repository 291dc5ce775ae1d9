// Reports of the example project, replayed into a real repository.
import { beforeAll, expect, test, vi } from "vitest";
import { replay } from "../../scripts/demo/replay.js";
import { describeInBrowser } from "../support/browser.js";
import { ENV, newFolder, Repo } from "../support/repo.js";
import { textOf } from "../support/site.js";
import {
  DESKTOP,
  exported,
  factsOf,
  fileOf,
  firstScreenOf,
  linesIn,
  PHONE,
  reportPage,
  rulingOf,
  violations,
} from "./report.js";

const ID = "task_03_retry_backoff";
const repo = new Repo();
const tasks = new Map();
const reports = { ready: "", blocked: "", frozen: "", feature: "" };

/** A task as its JSON report has it. No test changes the repository, so each is exported once. */
function taskOf(id) {
  if (!tasks.has(id)) tasks.set(id, factsOf(repo, id).tasks[0]);
  return tasks.get(id);
}

beforeAll(async () => {
  // The replay hands this process's environment to each program. Node would read the certificates at every start.
  for (const [name, value] of Object.entries({ ...ENV, NODE_EXTRA_CA_CERTS: undefined })) vi.stubEnv(name, value);
  await replay(repo.root).finally(vi.unstubAllEnvs);
  reports.ready = repo.read(`.ai/_reports/${ID}.html`);
  reports.blocked = repo.read(".ai/_reports/task_05_retry_after.html");
  reports.frozen = exported(repo, ID);
  reports.feature = exported(repo, "--feature", taskOf(ID).contract.feature);
});

test("the sections come in the order in which a reviewer decides", () => {
  expect(rulingOf(reports.ready)).toContain("Ready to merge");
  const sections = [...reports.ready.matchAll(/<h2 id="(\w+)">/g)].map(([, id]) => id);
  expect(sections.join(" ")).toBe("change purpose acceptance runs review evidence dependencies facts records");
  expect(reports.ready.indexOf('id="verdict"')).toBeLessThan(reports.ready.indexOf('id="change"'));
});

test("it opens with the first and the last attempt's words, and the last review's", () => {
  const [first, , last, review] = taskOf(ID).receipts.map(({ outcome }) => outcome);
  const story = `Change ${first} — codex Then ${last} — codex Review ${review} — claude Ready to merge`;
  expect(firstScreenOf(reports.ready)).toContain(story);
});

test("of the branch's tests that need the change, the task's own are named first", () => {
  expect(firstScreenOf(reports.blocked)).toMatch(/fail without this change\.[^>]* test\/retry-after\.test\.js >/);
});

test("a merged task shows git's diff of its own branch, and nothing that came after", () => {
  const merge = repo.git("log", "--merges", "--format=%H", "--grep", ID);
  const diff = repo.git("diff", `${merge}~`, ID, "--", "src/worker.js").split("\n");
  const added = diff.filter((line) => /^\+(?!\+)/.test(line)).map((line) => line.replace(/\s+/g, " ").trim());
  expect(added.length).toBeGreaterThan(0);
  expect(repo.git("diff", ID, "HEAD", "--", "src/worker.js")).not.toBe("");
  expect(rulingOf(reports.frozen)).toContain("Passed the gate, and is in main");
  for (const html of [reports.ready, reports.frozen])
    expect(linesIn(fileOf(html, "src/worker.js"), "ins")).toEqual(added);
});

test("a criterion is proven by a test that fails without the change, also once the task is merged", () => {
  for (const html of [reports.ready, reports.frozen]) {
    expect(textOf(html)).toContain("Acceptance 4 proven");
    expect(textOf(html)).toContain("eight attempts. Proven the worker gives up after eight attempts");
    expect(textOf(html)).toContain("Weakly proven jitter separates deliveries that failed together");
  }
});

test("the task that bends a test shows it, with the reason and each state of a criterion", () => {
  const { verdict } = taskOf("task_05");
  expect(verdict.checks.find(({ id }) => id === "tests").detail).toMatch(/gives up after eight attempts.*A 503 now/);
  expect(textOf(reports.blocked)).toContain("Acceptance 1 proven, 1 passing, 1 not shown");
  expect(repo.ai("task", "show", "task_05").stdout).toContain('seconds: the test "a wait in seconds is honoured"');
});

test("a finding follows its line", () => {
  const [, line] = /(\d+)$/.exec(taskOf("task_05").findings.find((it) => it.blocking).locations[0]);
  const [above, pin] = reports.blocked.split('<p class="pin bad">');
  expect([...above.matchAll(/data-line="(\d+)"/g)].at(-1)[1]).toBe(line);
  expect(textOf(pin.split("</p>")[0])).toContain(`blocking, line ${line}:`);
});

test("an accepted risk is on the first screen with its reason, and opens the review with its owner", () => {
  const { summary, owner, disposition } = taskOf(ID).findings.find((it) => it.outcome === "accepted-risk");
  expect(firstScreenOf(reports.ready)).toContain(`Accepted risk: ${summary} Reason: ${disposition.rationale}`);
  expect(textOf(reports.ready)).toContain(`Review 1 accepted risk ${summary.replaceAll("`", "")} Owner: ${owner}.`);
});

test("a shallow clone has the verdict, and with no git the recorded files are listed with the reason", () => {
  const clone = new Repo(newFolder());
  clone.git("clone", "-q", "--depth", "1", "--branch", "main", `file://${repo.root}`, ".");
  expect(rulingOf(exported(clone, ID))).toContain("Passed the gate");
  const html = exported(clone.write({ ".git": null }), ID);
  expect(rulingOf(html)).toContain("the gate could not run");
  expect(html).toContain("signature not checked");
  expect(textOf(fileOf(html, "src/worker.js"))).toContain("From the recorded file list");
});

test("a feature's report holds its tasks, with ids of their own and no dead link", () => {
  const ids = [...reports.feature.matchAll(/<[^>]* id="([^"]+)"/g)].map(([, id]) => id);
  const links = [...reports.feature.matchAll(/<a[^>]* href="#([^"]+)"/g)].map(([, id]) => decodeURIComponent(id));
  expect(ids).toEqual(expect.arrayContaining(["task-1-change", "task-2-change", ...links]));
  expect(new Set(ids).size).toBe(ids.length);
});

describeInBrowser("in a browser", () => {
  test.each(["ready", "blocked"])("the %s report passes axe in light and dark", async (name) => {
    const page = await reportPage();
    await page.setContent(reports[name]);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      expect(await violations(page)).toEqual([]);
    }
  });

  test.each(Object.keys(reports))("the %s report fits a phone unfolded, and asks for nothing", async (name) => {
    const page = await reportPage({ viewport: PHONE, bypassCSP: true, offline: true });
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    await page.setContent(reports[name].replaceAll("<details", "<details open"));
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(PHONE.width);
    expect(requests).toEqual([]);
  });

  test.each(["ready", "blocked"])("the diff of the %s report starts about one desktop screen down", async (name) => {
    const page = await reportPage();
    await page.setContent(reports[name]);
    expect((await page.locator(".file").first().boundingBox()).y).toBeLessThan(DESKTOP.height * 1.25);
  });

  test("with scripts off, the expected picture is beside the actual one", async () => {
    const page = await reportPage({ javaScriptEnabled: false });
    await page.setContent(reports.ready);
    const pair = page.locator(".exhibits", { hasText: "Actual" });
    expect(await pair.locator(".meta > b").allInnerTexts()).toEqual(["Expected", "Actual"]);
    const [left, right] = await Promise.all([0, 1].map((at) => pair.locator("img").nth(at).boundingBox()));
    expect(right.y).toBeCloseTo(left.y, -1);
    expect(right.x).toBeGreaterThan(left.x + left.width);
  });

  test("a host's policy that forbids even styles leaves it readable", async () => {
    const page = await reportPage();
    const headers = { "Content-Type": "text/html", "Content-Security-Policy": "sandbox; default-src 'none'" };
    await page.route("**", (route) => route.fulfill({ headers, body: reports.blocked }));
    await page.goto("http://report.invalid/");
    expect((await page.locator("main").boundingBox()).x).toBe(8);
    expect((await page.getByText("Not ready to merge").boundingBox()).y).toBeLessThan(300);
    expect(await page.locator("pre.diff").first().innerText()).toMatch(/^\+.*\n[-+ ]/m);
  });
});
