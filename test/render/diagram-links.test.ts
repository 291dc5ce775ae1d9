// A link in a diagram is a link like any other.
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { expect, test } from "vitest";
import { describeInBrowser, launchBrowser } from "../support/browser.js";
import { repoWith } from "../support/repo.js";
import { buildSite, deadLinks, differences, linksOf, PNG } from "../support/site.js";

/** Each way to write a link, with URL on its last line. */
const DRAWN = [
  'flowchart LR\nA["URL"]\nclick A "URL" "Tip" _blank',
  'flowchart LR\nA\n%% click A "URL"\nclick A href "URL"',
  "flowchart LR\nA[\"<a href='URL'>Label</a>\"]",
  'flowchart LR\nA["`[Label](URL)`"]',
  'classDiagram\nclass A\nlink A "URL"',
  'stateDiagram-v2\nA --> B\nclick A "URL" "Tip"',
  'gantt\ndateFormat YYYY-MM-DD\nWork :a, 2020-01-01, 3d\nclick a href "URL"',
];
const UNDRAWN = [
  "sequenceDiagram\nparticipant A\nlink A: Guide @ URL",
  'sequenceDiagram\nparticipant A\nlinks A: {"Home": "https://example.com", "Guide": "URL"}',
  'C4Context\nPerson(a, "A", $link="URL")',
];

const fence = (diagram) => `\`\`\`mermaid\n${diagram}\n\`\`\`\n`;
const repoLinkingTo = (url, forms) =>
  repoWith({
    "README.md": "# Front",
    "guide/setup.md": "# Setup\n## First steps",
    ...Object.fromEntries(forms.map((form, at) => [`docs/${at}.md`, fence(form.replaceAll("URL", url))])),
  });

test.each(["satteri", "remark"])("with %s, lint and build report a broken one where it is written", (parser) => {
  const forms = [...DRAWN, ...UNDRAWN];
  const repo = repoLinkingTo("gone.md", forms).with({ CASEFILE_PARSER: parser });
  const expected = forms.map((form, at) => {
    const lines = form.split("\n");
    return {
      code: "link-broken",
      file: `docs/${at}.md`,
      line: lines.length + 1,
      column: lines.at(-1).indexOf("URL") + 1,
    };
  });
  expect(repo.lint("--no-cache")).toMatchObject(expected);
  expect(JSON.parse(buildSite(repo).site.read("data/model.json")).diagnostics).toMatchObject(expected);
});

test("the site points each at the page, with either parser", () => {
  const repo = repoLinkingTo("../guide/setup.md#first-steps", DRAWN);
  const built = buildSite(repo, "--no-cache");
  for (const at of DRAWN.keys())
    expect(linksOf(built.site, `pages/docs/${at}.html`)).toContainEqual({
      path: "pages/guide/setup.html",
      anchor: "first-steps",
    });
  expect(deadLinks(built)).toEqual([]);
  expect(differences(built.files, buildSite(repo.with({ CASEFILE_PARSER: "remark" }), "--no-cache").files)).toEqual([]);
});

test("anchors, pictures, unsafe URLs and repeats are treated as in prose", () => {
  const diagram = `flowchart LR
A & B & C & D & E & F@{ img: "there.png" } & G@{ img: "gone.png" }
click A "#nowhere"
click B "javascript:alert(1)"
click C "https://example.com/a"
click D "gone.md"
click E,F "gone.md"`;
  const repo = repoWith({ "a.md": `# A\n\n- Item\n\n${fence(diagram).replace(/^/gm, "  ")}`, "there.png": PNG });
  expect(repo.lint().map(({ code, line }) => `${line} ${code}`)).toEqual([
    "7 image-broken",
    "8 anchor-broken",
    "9 link-unsafe",
    "11 link-broken",
    "12 link-broken",
  ]);
  const { files } = buildSite(repo);
  expect(files["pages/a.html"]).toContain('<image href="../pictures/there.png"');
  expect(files["pages/a.html"]).toContain('<a href="https://example.com/a"');
});

test("search finds a diagram's labels", () => {
  const repo = repoWith({ "a.md": `# A\n${fence('flowchart LR\nA["Quartermaster & co"]')}` });
  expect(repo.docs("search", "quartermaster").stdout).toContain("a.md");
});

test("ai mv leaves none broken", () => {
  const repo = repoLinkingTo("../guide/setup.md", [...DRAWN, ...UNDRAWN]).commit();
  expect(repo.ai("mv", "guide/setup.md", "guide/install.md").status).toBe(0);
  expect(repo.lint()).toEqual([]);
});

describeInBrowser("in a browser", () => {
  test("a click on a node opens the page, also from the zoomed view", async () => {
    const { out } = buildSite(repoLinkingTo("../guide/setup.md#first-steps", DRAWN.slice(0, 1)));
    const browser = await launchBrowser();
    try {
      const page = await browser.newPage();
      const open = () => page.goto(`${pathToFileURL(out)}/pages/docs/0.html`);
      await open();
      await page.evaluate(axe.source);
      expect(await page.evaluate("axe.run('.diagram').then((result) => result.violations)")).toEqual([]);
      await page.click(".diagram a");
      await page.waitForURL("**/pages/guide/setup.html#first-steps");

      await open();
      await page.getByRole("button", { name: "Zoom" }).click();
      await page.click(".zoom-stage a");
      await page.waitForURL("**/pages/guide/setup.html#first-steps");
    } finally {
      await browser.close();
    }
  });
});
