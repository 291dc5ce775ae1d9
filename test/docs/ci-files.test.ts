// The commands of the manual's CI files, run on a detached clone as a forge would run them.
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { commandPath, Repo } from "../support/repo.js";
import { CODE, readyStage } from "../support/stages.js";

const read = (name) => parse(readFileSync(`docs/ci/${name}.yml`, "utf8"), { logLevel: "silent" });
const [github, gitlab] = [read("github"), read("gitlab")];
const SCRIPTS = {
  github: (job) => github.jobs[job].steps.flatMap(({ name, run }) => (run && !name ? run : [])),
  gitlab: (job) => [
    ...gitlab[".merge-request"].before_script.slice(1),
    ...gitlab[job === "site" ? "pages" : job].script,
  ],
};

test.each(["github", "gitlab"])("%s passes a ready branch, and fails one that has gone wrong", (forge) => {
  const origin = readyStage("medium");
  function runJob(job, files = {}) {
    const [clone, temporary] = [new Repo(), new Repo()];
    clone.git("clone", "-q", origin.root, ".");
    clone.write(files).git("checkout", "-q", "--detach");
    for (const name of ["docs", "ai"]) symlinkSync(commandPath(name), temporary.path(name));
    const env = {
      PATH: temporary.root + delimiter + process.env.PATH,
      ...{ BASE: "origin/main", RUNNER_TEMP: temporary.root, GITHUB_STEP_SUMMARY: temporary.path("summary") },
      CI_MERGE_REQUEST_TARGET_BRANCH_NAME: "main",
    };
    const script = SCRIPTS[forge](job).join("\n").replaceAll("/tmp/", `${temporary.root}/`);
    return { ...clone.with(env).run("bash", ["-ec", script]), made: forge === "github" ? temporary : clone };
  }
  expect(["lint", "gate"].map((job) => runJob(job).status)).toEqual([0, 0]);
  expect(runJob("report").made.read("report.html")).toContain("Ready: 1 task passes the gate");
  const { made } = runJob("site", { "a.md": "---\nvisibility: public\n---\n# Open" });
  expect(made.read(`${forge === "github" ? "site" : "public"}/llms.txt`)).toMatch(
    /^[^[]*\[Open\][^[]*\[The model\][^[]*$/,
  );

  origin.write({ [CODE]: "// broken", "a.md": "[x](gone.md)" }).commit();
  expect(["lint", "gate"].map((job) => runJob(job).status)).toEqual([1, 1]);
});
