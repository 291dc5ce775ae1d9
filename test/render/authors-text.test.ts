// Nothing that an author writes runs, in the build or in a page.
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { buildSite } from "../support/site.js";

const RUN = "window.ran=1";
const TAG = `"'><img src=x onerror=${RUN}>`;
const TEXT = `</title></script>${TAG}<script>${RUN}</script><%= ${RUN} %>`;
const TASK = ".ai/tasks/done/t";
const SVG = `<svg xmlns="http://www.w3.org/2000/svg" onload="${RUN}"><script>${RUN}</script></svg>`;
const PROSE = `# Needle \`${TEXT}\`\n\n${TEXT}\n\n${SVG}\n\n<iframe srcdoc="<script>${RUN}</script>"></iframe>
<details open ontoggle="${RUN}"><a href=" JaVa&#9;script:${RUN}">a</a></details>\n
[b](javascript:${RUN}) [c](data:text/html,x) ![d](/p.svg) [e](/p.svg) $\\href{javascript:${RUN}}{f}$\n
\`\`\`${TAG}\n${TEXT}\n\`\`\`\n
\`\`\`mermaid\nflowchart LR\n  A["<img src=x onerror=${RUN}>"] --> B\n  click B "javascript:${RUN}"\n\`\`\`\n`;
const filled = (keys, more) =>
  JSON.stringify({ ...Object.fromEntries([TEXT, ...keys.split(" ")].map((key) => [key, TEXT])), ...more });
const nested = (keys) => JSON.parse(filled(keys));

const FILES = {
  ".ai/config.yaml": JSON.stringify({ name: TEXT }),
  "p.svg": SVG,
  [`${TAG}/${TAG}.md`]: `---\n${filled("id title type domain status owner summary tags")}\n---\n${PROSE}`,
  "b.md": `---\n${JSON.stringify({ relations: [nested("type target note")] })}\n---\n# B`,
  [`.ai/tasks/queue/${TAG}/task.yaml`]: filled("id title"),
  [`${TASK}/brief.md`]: PROSE,
  [`${TASK}/task.yaml`]: filled("title risk feature depends_on commands target_files acceptance_tests input_contract"),
  [`${TASK}/receipt.${TAG}.yaml`]: filled("receipt_id actor decision notes", {
    gates: [nested("gate_id command result notes evidence_refs")],
    context_items: [nested("context_item_id type severity state summary locations owner evidence_refs")],
  }),
  [`${TASK}/evidence.yaml`]: JSON.stringify({
    items: [{ ...nested("evidence_id claim availability accessibility_text"), artifact: { path: "p.svg" } }],
  }),
  [`${TASK}/task-closeout.yaml`]: filled("closed_by closed_at", {
    context_dispositions: [nested("context_item_id disposition rationale owner target_task")],
  }),
};

function activeContent() {
  const found = [...document.querySelectorAll("*")].filter(
    (element) =>
      element.matches("script:not([src]), iframe, object, embed, base") ||
      element.getAttributeNames().some((name) => name.startsWith("on")) ||
      ["href", "xlink:href"].some((name) => /^\s*(?:java\s*script|data):/i.test(element.getAttribute(name) ?? "")),
  );
  return [...found.map((element) => element.outerHTML), ...(window.ran ? ["a script ran"] : [])];
}

describeInBrowser("an author's text", () => {
  test("is inert in every page and report, even without the content security policy", async () => {
    const repo = repoWith(FILES);
    const { site, files } = buildSite(repo);
    expect(repo.docs("export", "t", "--out", site.path("report.html")).status).toBe(0);
    expect(Object.keys(files).filter((path) => path.endsWith(".svg"))).toEqual(["assets/icon.svg"]);
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ bypassCSP: true });
    for (const path of ["report.html", ...Object.keys(files).filter((name) => name.endsWith(".html"))]) {
      await page.goto(pathToFileURL(site.path(path)).href);
      if (path === "graph.html") {
        await page.waitForSelector(".graph-node");
        await page.click(".search-button");
        await page.fill(".search-input", "needle");
        await page.waitForSelector(".search-hit");
      }
      expect(await page.textContent("body"), path).toContain(TEXT);
      expect(await page.evaluate(activeContent), path).toEqual([]);
    }
  });
});

test("frontmatter, YAML tags and template syntax run no code in the build", () => {
  const code = `process.getBuiltinModule("fs").writeFileSync("ran", "")`;
  const repo = repoWith({
    "a.md": `---js\n{ title: ${code} }\n---\n`,
    "b.md": `---javascript\n{ title: ${code} }\n---\n`,
    "c.md": `---\ntitle: !!js/function 'function () { ${code} }'\n---\n<%= ${code} %>`,
    "$(touch ran).md": `# <%~ ${code} %>`,
  }).commit();
  expect([buildSite(repo).documents, repo.has("ran")]).toEqual([4, false]);
});
