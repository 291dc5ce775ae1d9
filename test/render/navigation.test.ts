// The navigation's order and groups, the pages' titles, and the site's name.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findReadme, siteTitle } from "../../src/render/site/front.js";
import { breadcrumbs, sidebar } from "../../src/render/site/navigation.js";
import { buildSections } from "../../src/render/site/sections.js";
import { assessHealth } from "../../src/validate/health.js";
import { repoWith } from "../support/repo.js";
import { buildSite, deadLinks } from "../support/site.js";
import { emptyFiles, modelOf, readerOf } from "../validate/in-memory.js";

function outlineOf(model) {
  const tree = buildSections(model);
  const show = (child) => (child.kind === "section" ? `${child.title} [${list(child)}]` : tree.titles.get(child.path));
  const list = ({ children }) => children.map(show).join(", ");
  return list(tree.root);
}

const outline = async (files) => outlineOf(await modelOf(files));
const titles = async (files) => (await modelOf(files)).documents.map(({ title }) => title);
const fields = (yaml) => `---\n${yaml}\n---\n`;

const HARBOUR = {
  "mkdocs.yml": `site_name: Harbour
nav:
  - Sailing:
      - Tide tables: sea/tides.md
      - gone.md
      - knots.md
  - Port: [port/index.md, port/fees.md]
  - Empty: [lost.md]
  - Again: knots.md`,
  "README.md": "# Read me",
  "CONTRIBUTING.md": "",
  "app/notes.md": "# Notes",
  ...emptyFiles("docs/index.md", "docs/knots.md", "docs/sea/tides.md", "docs/sea/waves.md"),
  ...emptyFiles("docs/port/index.md", "docs/port/fees.md", "docs/port/berths.md"),
};

describe("a title", () => {
  test.each([
    ["0007-cli_flags.md", "- Date: today\n\n## Summary\n", "0007 CLI flags"],
    ["a.md", "# Summary\n\n# Motivation\n", "A"],
    ["a.md", "## Summary\n\n# Drawbacks\n", "A"],
    ["a.md", "# Summary\n\n## Motivation\n", "Summary"],
    ["a.md", "# Tides\n\n# Usage\n", "Tides"],
    ["a.md", '<img src="l.png">\n\n<h1 align="center">\nTides\n</h1>\n\n## Features', "Tides"],
    ["a.md", "# ![](l.png)\n", "A"],
    ["a.md", fields("sidebar_label: Short"), "Short"],
    ["2026-01-02-add-tides/proposal.md", "## Why", "2026-01-02 Add tides: proposal"],
    ["skills/tie-knots/SKILL.md", "", "Tie knots"],
    ["plan-review.agent.md", "", "plan-review.agent"],
    ["docs/design.md", "", "Design"],
    ["README.md", "## Features", "Overview"],
  ])("%s with %j is %s", async (path, text, title) => expect(await titles({ [path]: text })).toEqual([title]));

  test("comes from a front page's hero", async () => {
    const files = {
      "docs/.vitepress/config.js": "",
      "docs/index.md": fields("hero: { name: <b>Tides</b>, text: Ebb and flow }"),
    };
    expect(await titles(files)).toEqual(["Tides"]);
  });

  test("differs from those of files of the same name or folder", async () => {
    const files = {
      ...emptyFiles("add/specs/login/spec.md", "drop/specs/login/spec.md", "tides/README.md", "tides/spec.md"),
      "add/tasks.md": "# Tasks",
      "drop/tasks.md": "# Tasks",
    };
    const expected = ["Login (Add)", "Tasks (Add)", "Login (Drop)", "Tasks (Drop)", "Tides", "Tides: spec"];
    expect(await titles(files)).toEqual(expected);
    expect(await outline(files)).toContain("Add [Tasks, Specs [Login [Spec]]]");
  });

  test("does not repeat its section's name in the navigation", async () => {
    const files = { "tides/a.md": "# Tides: the tables", "tides/b.md": "# Waves: the tables" };
    expect(await outline(files)).toBe("Tides [The tables, Waves: the tables]");
  });

  test("that a neighbour has too gives way to the file's name in the navigation", async () => {
    const files = {
      "mkdocs.yml": "",
      "README.md": "# Tides",
      "docs/index.md": "# Tides",
      "README.pt-BR.md": "# tides",
    };
    expect(await outline(files)).toBe("Tides, Home, README.pt-BR");
  });

  test("is a label only where the page has none, and that of docs.nav first", async () => {
    const files = {
      "casefile.yaml": "docs: { nav: [{ path: docs/a.md, title: Ours }] }",
      "mkdocs.yml": "nav: [First: a.md, Second: b.md, Third: c.md]",
      ...emptyFiles("docs/a.md", "docs/b.md"),
      "docs/c.md": "# Own",
    };
    expect(await titles(files)).toEqual(["Ours", "Second", "Own"]);
    expect(await outline(files)).toBe("Ours, Second, Third");
  });
});

describe("the navigation", () => {
  test("of a plain repository leads with the docs, and ends with what is old or housekeeping", async () => {
    const files = emptyFiles(
      ...["README.md", "AGENTS.md", "changelog.md", "zebra.md", "README.fr.md", ".github/help.md", ".ai/a.md"],
      ...["archive/a.md", "lib/a.md", "docs/security.md", "docs/use.md", "docs/LICENSE.md"],
    );
    expect(await outline(files)).toBe(
      "Overview, Docs [Security, Use, LICENSE], Zebra, Lib [A], Control plane [A], Archive [A], README.fr, " +
        "AGENTS, Changelog, GitHub [Help]",
    );
  });

  test("follows a generator's list, and what that leaves out comes after", async () => {
    expect(await outline(HARBOUR)).toBe(
      "Read me, Home, Sailing [Tide tables, Knots], Port [Port, Fees, Berths], Sea [Waves], App [Notes], CONTRIBUTING",
    );
  });

  test("gives each folder a section of all that it holds", async () => {
    const { sections } = buildSections(await modelOf(HARBOUR));
    const sizes = sections.filter(({ isFolder }) => isFolder).map(({ path, children }) => `${path} ${children.length}`);
    expect(sizes.sort()).toEqual(["app 1", "docs 4", "docs/port 3", "docs/sea 2"]);
  });

  test("puts docs.nav and order before the generator's list", async () => {
    const files = {
      ...HARBOUR,
      "casefile.yaml": "docs: { nav: [app, docs/port] }",
      "docs/knots.md": fields("order: 1"),
    };
    expect(await outline(files)).toMatch(/^App \[Notes\], Port \[.*?\], Read me, Home, Sailing \[Knots, Tide tables\]/);
    const titled = { ...HARBOUR, "casefile.yaml": "docs: { nav: [{ path: docs, title: Manual }] }" };
    expect(await outline(titled)).toMatch(/^Manual \[Home, Sailing /);
  });

  test("reads positions and labels from frontmatter and from a folder's file", async () => {
    const files = {
      "docusaurus.config.js": "",
      "docs/a.md": fields("weight: heavy"),
      "docs/b.md": fields("nav_order: 4"),
      "docs/c.md": fields("title: Sea\nsidebar: { order: 3, label: See }"),
      "docs/d/_category_.json": { label: "Deep", position: 2 },
      "docs/d/x.md": "",
      "docs/e.md": fields("sidebar_position: 0.5"),
    };
    expect(await outline(files)).toBe("E, Deep [X], See, B, A");
    expect((await modelOf(files)).documents.flatMap(({ extras }) => extras)).toEqual([["weight", "heavy"]]);
  });

  test("puts translations, versions and larger examples after the main pages", async () => {
    const files = {
      "casefile.yaml":
        "docs: { roots: [{ path: site/docs, generator: starlight }, { path: examples/shop/src, generator: mdbook }] }",
      ...emptyFiles(...["", "de/", "v1/"].map((folder) => `site/docs/${folder}use.md`), "site/docs/hr/leave.md"),
      ...emptyFiles(...[..."abcde"].map((name) => `examples/shop/src/${name}.md`)),
    };
    expect(await outline(files)).toBe(
      "Use, Hr [Leave], Translations [Deutsch [Use]], Versions [v1 [Use]], Examples [Shop [A, B, C, D, E]]",
    );
  });

  test("knows a translation that has many more pages than the main language", async () => {
    const pages = (folder, amount) => Array.from({ length: amount }, (_, at) => `docs/${folder}${at}.md`);
    const files = emptyFiles("mkdocs.yml", ...pages("", 11), ...pages("de/", 30));
    expect(await outline(files)).toContain("Translations [Deutsch [");
  });

  test("keeps the pages that it lists from being orphans", async () => {
    const orphans = assessHealth(await modelOf(HARBOUR)).orphans.map(({ path }) => path);
    expect(orphans.filter((path) => path.startsWith("docs/"))).toEqual(["docs/port/berths.md", "docs/sea/waves.md"]);
  });

  test("hoists the first language of a site that keeps each in a folder", async () => {
    const model = await modelOf({
      "site/.vitepress/config.js": 'export default { rewrites: { "en/:rest*": ":rest*" } }',
      "site/en/index.md": "# Tides",
      ...emptyFiles("site/en/use.md", "site/es/index.md", "site/es/use.md"),
    });
    expect(outlineOf(model)).toBe("Tides, Use, Translations [Español [Overview, Use]]");
    expect(findReadme(model).path).toBe("site/en/index.md");
  });

  test("makes one line of a chapter that has others below it, and ends with the list's own page", async () => {
    const model = await modelOf({
      "book.toml": "",
      "src/SUMMARY.md": "# Summary\n\n- [Rigging](z.md)\n  - [Masts](a.md)\n",
      ...emptyFiles("src/a.md", "src/z.md"),
    });
    const route = (path) => ({ url: path });
    const page = { tree: buildSections(model), to: ({ url }) => url, router: { entry: route, folder: route } };
    expect(sidebar(page, "src/z.md")).toBe(
      '<ul><li><a href="src/z.md" class="section" aria-current="page">Rigging</a><ul><li><a href="src/a.md">Masts</a></ul>' +
        '<li><a href="src/SUMMARY.md">Summary</a></ul>',
    );
    expect([model.edges, assessHealth(model).orphans]).toEqual([[], []]);
    expect(breadcrumbs(page, "src/a.md").at(-1)).toEqual({ href: "src/#rigging", title: "Rigging" });
  });

  test("holds each document once, whatever the list says", async () => {
    const model = await modelOf(HARBOUR);
    const paths = model.documents.map(({ path }) => path);
    const { nav } = fc.letrec((tie) => ({
      nav: fc.array(tie("item"), { maxLength: 4 }),
      item: fc.record({
        label: fc.constantFrom(undefined, "Sea", "Port", "?"),
        path: fc.constantFrom(undefined, "", "docs", "docs/sea", "gone.md", ...paths),
        children: fc.oneof({ maxDepth: 3 }, fc.constant([]), tie("nav")),
      }),
    }));
    const property = fc.property(nav, (items) => {
      const tree = buildSections({ ...model, roots: [{ ...model.roots[0], nav: items }] });
      expect(tree.readingOrder.map(({ path }) => path).sort()).toEqual(paths.toSorted());
      for (const [path, { parent, index }] of tree.places) expect(parent.children[index].path).toBe(path);
      const folders = tree.sections.filter(({ isFolder }) => isFolder).map(({ path }) => path);
      expect(folders.sort()).toEqual(["app", "docs", "docs/port", "docs/sea"]);
    });
    fc.assert(property, { seed: 7, numRuns: 150 });
  });
});

describe("the site's name", () => {
  async function nameOf(files, isPublic = false) {
    const model = await modelOf({ "a.md": "", ...files });
    return siteTitle({ model, readListed: readerOf(files), isPublic }, findReadme(model));
  }

  test.each([
    ["Read me", HARBOUR],
    ["Harbour", { ...HARBOUR, "README.md": "# ![](logo.png)", "package.json": { name: "port" } }],
    ["Harbour", { "mkdocs.yml": "site_name: Harbour", "docs/index.md": "# Moor with ease" }],
    ["tides", { "package.json": { name: "@acme/tides-monorepo" }, "README.md": "# Introduction" }],
    ["tides", { "package.json": { name: "@tides/root" } }],
    ["tides", { "package.json": { name: "root" }, "pyproject.toml": '[project]\nname = "tides"' }],
    ["tides", { "package.json": "{", "go.mod": "module example.com/acme/tides/v2" }],
    ["Documentation", { "Cargo.toml": "[workspace]" }],
  ])("is %s", async (name, files) => expect(await nameOf(files)).toBe(name));

  test("is never a package's in a public site", async () => {
    expect(await nameOf({ "package.json": { name: "codename" } }, true)).toBe("Documentation");
  });
});

test("a page thirty folders down names the twenty nearest", () => {
  const folders = Array.from({ length: 30 }, (_, at) => `f${at}`);
  const paths = folders.map((_, at) => `${folders.slice(0, at + 1).join("/")}/page.md`);
  const built = buildSite(repoWith(emptyFiles("top.md", ...paths)));
  const html = built.site.read(`pages/${folders.join("/")}/page.html`);
  const namedIn = (part) => html.match(new RegExp(`<nav class="${part}".*?</nav>`, "s"))[0].match(/(?<=>)F\d+/g);
  const nearest = folders.slice(10).map((folder) => folder.toUpperCase());
  expect(namedIn("crumbs")).toEqual(nearest);
  expect(namedIn("sidebar")).toEqual(nearest);
  expect(deadLinks(built)).toEqual([]);
});
