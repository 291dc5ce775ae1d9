// Edits of every kind to the example project, for the tests that compare a rebuild with a first build.
import { renameSync } from "node:fs";
import { posix } from "node:path";
import { seededPicker } from "./random.js";
import { PNG } from "./site.js";

const QUEUED = ".ai/tasks/queue/task_08_status_page";

function toolsFor(repo, pick, word) {
  const listed = repo.git("ls-files", "--cached", "--others", "--exclude-standard").split("\n").filter(Boolean);
  const files = listed.filter((path) => repo.has(path));
  const any = (pattern) => pick(files.filter((path) => pattern.test(path)));
  const page = any(/^(?:docs\/|\.ai\/(?:rules|memory)\/|README).*\.md$/);
  const other = any(/^docs\/.*\.md$/);
  const change = (path, rewrite) => repo.write({ [path]: rewrite(repo.read(path)) });
  const append = (path, text) => change(path, (old) => `${old}\n${text}\n`);
  const link = (from, to) => `[${word}](${posix.relative(posix.dirname(from), to)})`;
  const move = (from, to) => renameSync(repo.path(from), repo.path(to));
  return { repo, word, any, page, other, change, append, link, move };
}

/** These change nothing but the text of one document. */
export const TEXT_EDITS = {
  sentence: ({ append, page, word }) => append(page, `A sentence about ${word}.`),
  heading: ({ append, page, word }) => append(page, `## About ${word}`),
  firstParagraph: ({ change, page, word }) => change(page, (text) => text.replace(/^# .*\n/m, `$&\nFirst, ${word}.\n`)),
  link: ({ append, page, other, link }) => append(page, `See ${link(page, other)}.`),
  linkSentence: ({ change, page, word }) => change(page, (text) => text.replaceAll(/\]\([^)]*\)/g, `$& ${word}`)),
  noLinks: ({ change, page }) => change(page, (text) => text.replaceAll(/\[([^[\]]*)\]\([^)]*\)/g, "$1")),
  wikiLink: ({ append, page }) => append(page, "See [[task_05_retry_after]] and [[runbook]]."),
  brokenLink: ({ append, page, word }) => append(page, `See [this](${word}.md).`),
  silencedLink: ({ append, page, word }) => append(page, `<!-- casefile-ignore link-broken -->\n[this](${word}.md)`),
  linkToLater: ({ append, page, link }) => append(page, link(page, "docs/runbook.md#later")),
  laterHeading: ({ change }) =>
    change("docs/runbook.md", (text) =>
      text.includes("## Later") ? text.replace("## Later", "") : `${text}\n## Later\n`,
    ),
  lostHeadings: ({ change, other, word }) => change(other, (text) => text.replaceAll(/^## .*/gm, `$& ${word}`)),
  linkToCode: ({ append, page, link, any }) => append(page, link(page, `${any(/^src\//)}#L999`)),
  linkToFile: ({ append, page, link, any }) => append(page, link(page, any(/\.(?:sql|svg|json)$/))),
  picture: ({ append, page, link, any }) => append(page, `!${link(page, any(/\.(?:png|svg)$/))}`),
};

export const OTHER_EDITS = {
  title: ({ change, other, word }) => change(other, (text) => text.replace(/^(?:title:|#) .*/m, `$& ${word}`)),
  status: ({ change, any }) =>
    change(any(/^docs\/decisions\//), (text) => text.replace(/^status: .*/m, "status: draft")),
  newPage: ({ repo, word, other }) => repo.write({ [`${posix.dirname(other)}/${word}.md`]: `# ${word}\n` }),
  successor: ({ repo, word, other }) =>
    repo.write({ [`docs/${word}.md`]: `---\nrelations: [{type: supersedes, target: ${other}}]\n---\n# ${word}\n` }),
  movedPage: ({ move, any, word }) => move(any(/^docs\/(?:guides|reference)\//), `docs/guides/${word}.md`),
  lostPage: ({ repo, any }) => repo.write({ [any(/^\.ai\/rules\//)]: null }),
  taskTitle: ({ change, any, word }) => change(any(/task\.yaml$/), (text) => text.replace(/^title: /m, `$&${word} `)),
  taskNote: ({ append, any, link, other }) => {
    const note = any(/brief\.md$/);
    append(note, link(note, other));
  },
  taskState: ({ repo, move }) => {
    const started = QUEUED.replace("queue", "active");
    if (repo.has(QUEUED)) move(QUEUED, started);
    else move(started, QUEUED);
  },
  lostRecord: ({ repo, any }) => repo.write({ [any(/\/(?:receipt\.qa|task-closeout)\.yaml$/)]: null }),
  evidence: ({ repo, any, word }) =>
    repo.write({ [any(/evidence\/.*\.png$/)]: Buffer.concat([PNG, Buffer.from(word)]) }),
  drawing: ({ change, word }) =>
    change("docs/images/overview.svg", (text) => text.replace("</svg>", `<text>${word}</text></svg>`)),
  export: ({ append, any, word }) => append(any(/^src\//), `export function ${word}() {}`),
  import: ({ repo, word }) => repo.write({ [`src/${word}.js`]: 'import "./worker.js";\n' }),
  siteName: ({ change, word }) => change(".ai/config.yaml", (text) => text.replace(/^name: .*/m, `name: ${word}`)),
};

/** Makes each edit once, in an order that the seed chooses, and gives its name when it is made. */
export function* makeEdits(repo, edits, seed) {
  const pick = seededPicker(seed);
  let left = Object.keys(edits);
  while (left.length > 0) {
    const name = pick(left);
    left = left.filter((other) => other !== name);
    edits[name](toolsFor(repo, pick, `word${seed}n${left.length}`));
    yield name;
  }
}
