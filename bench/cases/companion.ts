// The other commands of `ai`. Each starts from the desk as it was committed.
import type { Case } from "../case.js";
import { ai } from "../commands.js";
import { atDesk } from "../desk.js";
import { STARTED_TASK as TASK } from "../started-task.js";
import { lastFinishedTask, type Workspace } from "../workspace.js";
import { EDIT_EVENT } from "./quick.js";

interface Row extends Pick<Case, "input"> {
  /** Split at spaces. `FINISHED` stands for a finished task. */
  readonly args?: string;
  /** The commands of `ai` that run first, and are not timed. */
  readonly after?: readonly string[];
}

const SHAPE = "--routing-zone implementation --routing-axis breadth=low --routing-axis depth=low";
const NEW_TASK = `Queued --id queued --target lib/** ${SHAPE}`;
const TOOLS = "--enable codex --enable claude";
const REVIEW = `${TASK} --tool claude --decision accept --summary Good --knowledge Measure`;
const SUBMISSION = `${TASK} --tool codex --summary Done`;
const EVIDENCE = `${TASK} src/changed/0.ts --claim Changed --id source`;
const SKILL = "review --from ../home/skills";

const queued = `task new ${NEW_TASK}`;
const configured = `tools configure ${TOOLS}`;
const retried = `task retry ${TASK}`;
const reviewed = `qa ${REVIEW}`;
const finished = [reviewed, `task done ${TASK}`];

const TABLE: Readonly<Record<string, Row>> = {
  init: { after: ["uninstall"] },
  sync: {},
  config: {},
  doctor: {},
  "audit-framework": {},
  uninstall: {},
  "skills list": { after: [`skills add ${SKILL}`] },
  "skills add": { args: SKILL },
  "skills remove": { args: "review", after: [`skills add ${SKILL}`] },
  "ext list": {},
  "ext run": { args: "cargo-metadata" },
  "hook after": { input: EDIT_EVENT },
  cargo: { args: `${TASK} -- check` },
  "cargo-cache inspect": {},
  "cargo-cache clean": { args: "--workspace --yes" },
  "task show": { args: TASK },
  "task new": { args: NEW_TASK },
  "task start": { args: "queued", after: [queued] },
  "task amend": { args: `${TASK} --reason Wider --target lib/**` },
  "task retry": { args: TASK },
  "task done": { args: TASK, after: [reviewed] },
  "task reopen": { args: TASK, after: finished },
  "task cancel": { args: TASK },
  verify: { args: TASK },
  exec: { args: `${TASK} -- git --version` },
  "evidence add": { args: EVIDENCE },
  "evidence remove": { args: `${TASK} source --reason Stale`, after: [`evidence add ${EVIDENCE}`] },
  submit: { args: SUBMISSION, after: [retried] },
  qa: { args: REVIEW },
  closeout: { args: TASK, after: [reviewed] },
  approve: { args: `${TASK} --key ../home/key`, after: [reviewed] },
  learn: { args: TASK, after: finished },
  archive: { args: "FINISHED" },
  "feature new": { args: "Refunds" },
  research: { args: "refunds --purpose Refunds" },
  plan: { args: "refunds --purpose Refunds" },
  "tools list": {},
  "tools status": { args: "--detect" },
  "tools configure": { args: TOOLS, after: ["tools configure --reset"] },
  "route explain": { args: "queued", after: [configured, queued] },
  "route apply": { args: "queued", after: [configured, queued] },
  impact: { args: TASK },
  next: {},
  dispatch: { args: "queued", after: [queued] },
  review: { args: TASK },
  run: { args: TASK, after: [configured, retried] },
  takeover: {},
  "usage show": { args: "--here" },
  "usage build": {},
  new: { args: "decision Refunds" },
  mv: { args: ".ai/project .ai/product" },
  adopt: {},
  "docs adopt": {},
  "blueprint init": { args: `Refunds --from-task ${TASK}` },
  "blueprint build": { args: "docs/blueprints/refunds.spec.md", after: [`blueprint init Refunds --from-task ${TASK}`] },
  log: {},
  "audit verify": {},
};

function commandOf(space: Workspace, line: string) {
  const words = line.trim().split(" ");
  return ai(space, ...words.map((word) => (word === "FINISHED" ? lastFinishedTask(space) : word)));
}

export const COMPANION_CASES = Object.entries(TABLE).map(
  ([name, { args = "", after = [], ...rest }]): Case => ({
    ...rest,
    name: `ai-${name.replace(" ", "-")}`,
    covers: `ai ${name}`,
    within: atDesk,
    prepare(space, run) {
      run(["git", "reset", "--quiet", "--hard"]);
      run(["git", "clean", "--quiet", "--force", "-d"]);
      for (const line of after) run(commandOf(space, line));
    },
    commands: (space) => [commandOf(space, `${name} ${args}`)],
  }),
);
