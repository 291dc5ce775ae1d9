// What the site's index pages and data files say, and what configuration changes in them.
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { accentPair } from "../../src/render/site/branding.js";
import { exampleRepo, repoWith } from "../support/repo.js";
import { buildSite, deadLinks, textOf } from "../support/site.js";

const mainOf = ({ site }, page) => textOf(/<main.*<\/main>/s.exec(site.read(page))[0].replaceAll("<", " <"));

describe("the example", () => {
  let built = null;
  beforeAll(() => {
    const repo = exampleRepo()
      .edit(".ai/tasks/active/task_06_queue_metrics/receipt.executor.yaml", '"status": "ready"', '"status": "blocked"')
      .write({
        "docs/spec.md": "---\ntype: spec\n---\n# Unbuilt\nSee [the old way](decisions/0002-fixed-interval.md).",
      });
    built = buildSite(repo);
  });

  test.each([
    [
      "index.html",
      /Blocked 1 Report queue metrics.*Changes requested 1 Honour Retry-After.*Open findings 4.*Accepted risks 1/,
    ],
    ["tasks.html", /Queued 2.*In progress 2.*In review 0.*Done 4/],
    ["features/reliable-delivery.html", /2 of 3 done, 1 active/],
    ["findings.html", /parks the delivery for a day.*Blocking.*Accepted risk.*Deferred/],
    ["traceability.html", /Unbuilt No task/],
    ["traceability.html", /A dry run lists the deliveries and changes nothing. No evidence/],
    [
      "decisions.html",
      /Back off with jitter, then give up Active.*Retry every minute Superseded.*Send each event once Superseded/,
    ],
    [
      "health.html",
      /Unbuilt leads to Retry every minute Superseded by Back off.*Orphans 1 document.*Unbuilt.*no owner Unbuilt/,
    ],
  ])("%s says %s", (page, expected) => expect(mainOf(built, page)).toMatch(expected));

  test("the model and llms.txt name pages that exist", () => {
    const model = JSON.parse(built.site.read("data/model.json"));
    expect([model.schema_version, model.documents.length, model.tasks.length]).toEqual([1, 24, 8]);
    expect(model.edges).toContainEqual(expect.objectContaining({ type: "supersedes", inferred: false }));
    const listed = [...built.site.read("llms.txt").matchAll(/^- \[.*?\]\((.*?)\)/gm)].map(([, url]) => url);
    expect(listed).toHaveLength(24 + 4 + 1);
    const urls = [...listed, ...[...model.documents, ...model.tasks].map(({ url }) => url)];
    expect(urls.filter((url) => !(url in built.files))).toEqual([]);
    expect(built.files).not.toHaveProperty(["sitemap.xml"]);
  });
});

test("with no tasks, the README is the front page and there are no task screens", () => {
  const built = buildSite(repoWith({ "README.md": "# Hello\nGo [on](a.md).", "a.md": "# A\n[Home](README.md#hello)" }));
  expect(mainOf(built, "index.html")).toContain("Go on");
  expect(Object.keys(built.files).filter((path) => /task|feature|findings|trace|decisions/.test(path))).toEqual([]);
  expect(deadLinks(built)).toEqual([]);
});

test("docs.nav comes before order, and order before the path", () => {
  const page = (title, order) => `${order ? `---\norder: ${order}\n---\n` : ""}# ${title}`;
  const repo = repoWith({
    "casefile.yaml": "docs:\n  nav:\n    - z/last.md\n    - { path: ./y/, title: Why }\n    - gone.md",
    "a10.md": page("A10"),
    "a9.md": page("A9"),
    "b.md": page("B", 10),
    "c.md": page("C", 2),
    "y/y.md": page("Y1"),
    "x/README.md": page("Xs", 5),
    "x/a.md": page("X1", -1),
    "z/a.md": page("Z1"),
    "z/last.md": page("Z2"),
  });
  const sidebar = /class="sidebar".*?>(.*?)<\/nav>/s.exec(buildSite(repo).site.read("pages/b.html"))[1];
  expect(textOf(sidebar.replaceAll("<", " <")).trim()).toBe("Z Z2 Z1 Why Y1 C X Xs X1 B A9 A10");
  expect(repo.lint()).toMatchObject([{ code: "config-dangling", line: 5, column: 7 }]);
});

test("a document links to the one before it and the one after it", () => {
  const { site } = buildSite(repoWith({ "a.md": "# A", "b.md": "# B", "c.md": "# C" }));
  const pager = (page) => site.read(page).match(/rel="(?:prev|next)" href="[^"]*"/g);
  expect(pager("pages/a.html")).toEqual(['rel="next" href="../pages/b.html"']);
  expect(pager("pages/b.html")).toEqual(['rel="prev" href="../pages/a.html"', 'rel="next" href="../pages/c.html"']);
  expect(pager("pages/c.html")).toEqual(['rel="prev" href="../pages/b.html"']);
});

test("title, logo, accent, styles and address come from the configuration", () => {
  const { site, files } = buildSite(
    repoWith({
      "casefile.yaml":
        'docs: { title: Ours, logo: l.svg, accent: "#7a1fa2", css: x.css, url: "https://example.com/a&b" }',
      "l.svg": '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>',
      "x.css": "\ufeffh1 { color: red }",
      "é.md": "# Page",
    }),
  );
  expect(site.read("pages/é.html")).toContain("<title>Page · Ours</title>");
  expect(site.read("assets/site.css")).toMatch(
    /--accent:light-dark\(#7a1fa2,#\w{6}\).*data:image\/svg.*\nh1 { color: red }$/s,
  );
  expect(Object.values(files).join()).not.toContain("alert(1)");
  expect(site.read("sitemap.xml")).toContain("<loc>https://example.com/a&amp;b/pages/%C3%A9.html</loc>");
});

test("any accent can be read on the theme's backgrounds", () => {
  const luminance = (hex) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
      const value = Number.parseInt(hex.slice(1 + 2 * at, 3 + 2 * at), 16) / 255;
      return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  const property = fc.property(fc.nat(0xffffff), (colour) => {
    const [light, dark] = accentPair(`#${colour.toString(16).padStart(6, "0")}`);
    expect(luminance("#f4f2ed") / luminance(light)).toBeGreaterThan(4.5);
    expect(luminance(dark) / luminance("#22262c")).toBeGreaterThan(4.5);
  });
  fc.assert(property, { seed: 5 });
});

test("a page names the decision in force, lists sections below a late `#`, and is not titled by a release", () => {
  const decision = (id, earlier) =>
    `---\nid: ${id}\n${earlier ? `relations: [{ type: supersedes, target: ${earlier} }]\n` : ""}---\n# Use ${id}`;
  const { site } = buildSite(
    repoWith({
      "oars.md": decision("oars"),
      "sails.md": decision("sails", "oars"),
      "steam.md": decision("steam", "sails"),
      "guide.md": "# Guide\n## Tides\n### Neap\n## Winds\n# References",
      "CHANGELOG.md": "# 2.1.0\nNew.\n# 2.0.0\nOld.",
    }),
  );
  expect(textOf(site.read("pages/oars.html"))).toContain("Superseded by Use sails. In force now: Use steam.");
  expect(textOf(site.read("pages/sails.html"))).not.toContain("In force now");
  expect(site.read("pages/guide.html")).toMatch(/contents-list.*href="#neap"/s);
  expect(site.read("pages/CHANGELOG.html")).toMatch(/<h1>Changelog<\/h1>.*id="210"/is);
});
