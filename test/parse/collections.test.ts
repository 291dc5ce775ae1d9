// The manual's recipes, as they stand there, each on made-up files of its kind.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { repoWith } from "../support/repo.js";
import { buildSite, deadLinks, textOf } from "../support/site.js";

const manual = readFileSync("docs/collections.md", "utf8");
const front = (yaml, body = "") => `---\n${yaml}\n---\n${body}`;

function follow(recipe, files) {
  const config = new RegExp(`### ${recipe}.*?\`\`\`yaml\\n(.*?)\`\`\``, "s").exec(manual)[1];
  const repo = repoWith({ ...files, "casefile.yaml": config });
  const built = buildSite(repo);
  const { documents, edges, diagnostics } = JSON.parse(built.site.read("data/model.json"));
  const id = (path) => documents.find((document) => document.path === path).id;
  expect(deadLinks(built)).toEqual([]);
  return {
    ...built,
    repo,
    documents,
    edges: edges.map(({ from, type, to }) => `${id(from)} ${type} ${id(to)}`),
    found: diagnostics.map(({ code, line, column }) => `${code} ${line}:${column}`),
  };
}

test("numbered proposals", () => {
  const { edges, found, repo, documents } = follow("Numbered", {
    "EIPS/eip-1.md": front("eip: 1\ntype: Meta\nrequires: 20"),
    "EIPS/eip-20.md": front("eip: 20\nrequires: 1, 300, 30"),
    "EIPS/eip-300.md": front("eip: 300"),
  });
  expect(edges).toEqual(["1 depends_on 20", "20 depends_on 1", "20 depends_on 300"]);
  expect(found).toEqual(["relation-cycle 4:11", "relation-dangling 3:19"]);
  expect(documents[0].type).toBe("spec");
  // The files have not changed, and the cache must not answer for them.
  expect(repo.edit("casefile.yaml", "requires:", "other:").lint()).toEqual([]);
});

test("decisions with ids", () => {
  const { edges, found, documents, site } = follow("Decisions with ids", {
    "docs/adr/0001-files.md": "# Use files\n## Status\nSuperseded by the next one",
    "docs/adr/0002-queues.md": front("status: Accepted\nsupersedes: 1\nsuperseded_by: 0003-logs.md", "# Use queues"),
    "docs/adr/0003-logs.md": "# Use logs\n## Status\nAccepted",
  });
  expect([edges, found]).toEqual([["adr-2 supersedes adr-1", "adr-3 supersedes adr-2"], []]);
  expect(documents.map(({ status }) => status)).toEqual(["superseded", "superseded", "accepted"]);
  expect(textOf(site.read("decisions.html"))).toMatch(/Use logs.*Use queues.*Use files/);
});

test("AI-DLC", () => {
  const { edges, found } = follow("AI-DLC", {
    "core/stages/inception/scope.md": front("slug: scope\nphase: inception\nsensors: [headings, unknown]"),
    ".claude/sensors/aidlc-headings.md": front("id: headings\nmatches: '**/*.md'"),
    "aidlc/spaces/default/memory/phases/inception.md": "# Inception",
  });
  expect(edges).toEqual(["stage-scope enforced_by sensor-headings", "stage-scope part_of phase-inception"]);
  expect(found).toEqual(["relation-dangling 4:21"]);
});

test("Copilot agents", () => {
  const { edges, found } = follow("Copilot", {
    "Lead.agent.md": front(
      "agents: [Scout]\nhandoffs:\n  - { label: Go, agent: Scout }",
      "## Prompt\n## Archive\n## Resources\n## Tools",
    ),
    ".github/agents/Scout.agent.md": front("description: Looks", "## Prompt\n## Archive\n## Tools"),
  });
  expect([edges, found]).toEqual([["Lead informs Scout", "Lead references Scout"], ["section-missing 1:1"]]);
});

test("agentctl", () => {
  const resource = (kind, name, spec) => `kind: ${kind}\nmetadata:\n  name: ${name}\nspec:\n  ${spec}\n`;
  const steps = `steps: [{ id: 'get "<b>"', uses: tool.git.fetch }, { id: judge, agent: judge }, { id: post, uses: tool.git.pr.post }]`;
  const { edges, found, site } = follow("agentctl", {
    "one/workflows/review.yaml": resource("Workflow", "review", `${steps}\n  note: "\`\`\`"`),
    "one/agents/judge.yaml": resource("Agent", "judge", "tools: git"),
    "one/tools/git.yaml": resource("Tool", "git", "type: native"),
    "two/agents/judge.yaml": resource("Agent", "judge", "policy: none"),
    "two/tools/bad.yaml": "a: [",
  });
  expect(edges).toEqual([
    "one/Agent/judge depends_on one/Tool/git",
    "one/Workflow/review depends_on one/Agent/judge",
    "one/Workflow/review depends_on one/Tool/git",
  ]);
  expect(found).toEqual(["relation-dangling 5:11", "frontmatter-invalid 1:5"]);
  const [diagram] = /<figure class="diagram".*?<\/figure>/s.exec(site.read("pages/one/workflows/review.yaml.html"));
  expect(textOf(diagram.replace(/<style.*?<\/style>/s, ""))).toMatch(/get "<b>".*tool\.git\.fetch.*agent judge.*post/);
});
