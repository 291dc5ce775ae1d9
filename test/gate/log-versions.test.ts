// A log with many committed versions, most of which the gate never reads.
import { expect, test } from "vitest";
import { failures, ok } from "../support/plane.js";
import { eventOf, forge, own, workedStage } from "../support/stages.js";
import { commandRefused, taskRefused } from "./refusal.js";

const logOf = (repo) => own(repo, "events.jsonl");

/** Every reason has the same length, so that versions which differ in one have the same size. */
function commitRetries(repo, reasons: string) {
  for (const reason of reasons) {
    forge(repo, { type: "retried", reason });
    repo.commit();
  }
  return repo;
}

test("a log that only grew is whole", () => {
  const repo = commitRetries(workedStage("low"), "abcdefgh");
  expect(failures(repo, "t1")).not.toHaveProperty("log");
  ok(repo, "audit", "verify");
});

test("an event that one version in the middle had, and that another of its size replaced, is missed", () => {
  const repo = commitRetries(workedStage("low"), "abc");
  const before = repo.read(logOf(repo));
  const { sequence } = eventOf(commitRetries(repo, "X"), "retried");
  commitRetries(repo.write({ [logOf(repo)]: before }), "defgh");
  const fault = `Event ${sequence} (retried) was committed, and has been cut`;
  taskRefused(repo, "log", fault);
  commandRefused(repo, ["audit", "verify"], fault);
});

test("a log that was committed with CRLF is whole, and an event cut from it is missed", () => {
  const repo = workedStage("low").write({ ".git/info/attributes": "* -text\n" });
  const withEnds = (end) => repo.write({ [logOf(repo)]: repo.read(logOf(repo)).replace(/\r?\n/g, end) });
  const versions = [..."abcdefgh"].map((reason) => {
    forge(withEnds("\n"), { type: "retried", reason });
    return withEnds("\r\n").commit().read(logOf(repo));
  });
  expect(failures(repo, "t1")).not.toHaveProperty("log");
  taskRefused(repo.write({ [logOf(repo)]: versions.at(-2) }).commit(), "log", "(retried) was committed");
});

test("events that were cut from the end are missed", () => {
  const repo = commitRetries(workedStage("low"), "abc");
  const before = repo.read(logOf(repo));
  const { sequence } = eventOf(repo, "retried");
  commitRetries(repo, "defgh");
  taskRefused(repo.write({ [logOf(repo)]: before }).commit(), "log", `Event ${sequence + 1} (retried) was committed`);
});

test.each([
  ["is no text", (text) => Buffer.concat([Buffer.from(text), Buffer.from([0xff])])],
  ["spoils the last line", (text) => `${text.trimEnd()} and more\n`],
])("a longer version that %s hides no event of a shorter one", (_name, spoil) => {
  const repo = commitRetries(workedStage("low"), "abcde");
  const before = repo.read(logOf(repo));
  const { sequence } = eventOf(commitRetries(repo, "X"), "retried");
  repo.write({ [logOf(repo)]: spoil(repo.read(logOf(repo))) }).commit();
  taskRefused(repo.write({ [logOf(repo)]: before }).commit(), "log", `Event ${sequence} (retried) was committed`);
});
