// `docs serve --public` serves what `docs build --public` would publish, and nothing else.
import { expect, test } from "vitest";
import { newFolder, repoWith, snapshot } from "../support/repo.js";
import { ask, runServe, soon } from "../support/servers.js";

const open = (text) => `---\nvisibility: public\n---\n${text}`;
const LIVE_SCRIPT = /<script src="\/_live[^>]*><\/script>/;

test("from the start, after a page stops being public, and while nothing can be built", async () => {
  const repo = repoWith({
    "a.md": open("# Moorings\n[Plan](zebra.md)"),
    "b.md": open("# Tides\n![Chart](chart.png)"),
    "chart.png": "Chart",
    "zebra.md": "# Zebra\n[Gone](zebra-gone.md) ![Zebra](zebra.png)",
    "zebra.png": "Zebra",
    "typo.md": "---\nvisibility: public\ntitle: A: b\n---\n",
  });
  const out = newFolder();
  repo.docs("build");
  repo.docs("build", "--public", "--out", out);
  const { "casefile-site.json": _list, ...published } = snapshot(out);
  const whole = snapshot(repo.path("_site"));
  const { url, output } = await runServe(repo, ["--public"]);
  const status = async (path) => (await ask(url, `/${path}`)).status;
  await soon(output).toMatch(/Serving 2 public documents of 4.*broken frontmatter:\n {2}typo\.md/s);

  for (const [path, content] of Object.entries(published)) {
    const { body } = await ask(url, `/${path}`);
    expect(body.replace(LIVE_SCRIPT, ""), path).toBe(Buffer.from(content, "latin1").toString());
  }
  for (const path of Object.keys(whole).filter((path) => !(path in published)))
    expect([await status(path), await status(`_site/${path}`)], path).toEqual([404, 404]);
  expect((await ask(url, "/nowhere")).body).not.toMatch(/zebra|health/i);
  const events = (await fetch(`${url}_live/events?page=/pages/zebra.html&source=zebra.md`)).body.getReader();
  expect(Buffer.from((await events.read()).value).toString()).toMatch(/"here":\[\],"elsewhere":0/);
  await events.cancel();

  repo.write({ "b.md": "# Tides\n![Chart](chart.png)" });
  expect([await status("pages/b.html"), await status("pictures/chart.png")]).toEqual([404, 404]);
  repo.write({ "a.md": "# Moorings" });
  expect(await ask(url, "/pages/a.html")).toMatchObject({ status: 503, body: expect.not.stringContaining("typo") });
  expect(await status("llms.txt")).toBe(503);
  repo.write({ "a.md": open("# Moorings") });
  await soon(() => status("pages/a.html")).toBe(200);
  expect(snapshot(repo.path("_site"))).toEqual(whole);
});

test("nothing that it sends depends on what a private page says", async () => {
  const repo = repoWith({ "a.md": open("# Moorings"), "zebra.md": "# Zebra" });
  const { url } = await runServe(repo, ["--public"]);
  async function sent() {
    const events = (await fetch(`${url}_live/events?page=/pages/a.html&source=a.md`)).body.getReader();
    const status = Buffer.from((await events.read()).value).toString();
    await events.cancel();
    return [status, await ask(url, "/pages/a.html"), await ask(url, "/pages/zebra.html")];
  }
  const before = await sent();
  repo.write({ "zebra.md": "# Zebra\n[Gone](gone.md)" });
  expect(await sent()).toEqual(before);
});

test("it follows a configuration that git ignores", async () => {
  const repo = repoWith({ "a.md": "# A", "b.md": "# B", ".gitignore": "casefile.yaml" }).commit();
  repo.write({ "casefile.yaml": "docs: { public: [a.md, b.md] }" });
  const { url } = await runServe(repo, ["--public"]);
  repo.write({ "casefile.yaml": "docs: { public: [a.md] }" });
  await soon(() => ask(url, "/pages/b.html")).toMatchObject({ status: 404 });
});
