import { expect, it } from "vitest";
import { caseGroups } from "../../bench/cases/groups.js";

const cases = Object.values(caseGroups(() => "")).flat();

function commandsOf(program, modules) {
  const tables = Object.values(modules).flatMap(Object.values).filter(Array.isArray);
  return tables.flat().map(({ name }) => `${program} ${name}`);
}

it("the benchmark has a case for every command, and for no other", () => {
  const commands = [
    ...commandsOf("ai", import.meta.glob("../../src/cli/ai/*/commands.ts", { eager: true })),
    ...commandsOf("docs", import.meta.glob("../../src/cli/docs/commands.ts", { eager: true })),
  ];

  expect(new Set(cases.flatMap(({ covers }) => covers ?? []))).toEqual(new Set(commands));
});

it("each case has a name of its own, and its baseline is a case", () => {
  const names = cases.map(({ name }) => name);

  expect(names).toEqual([...new Set(names)]);
  expect(names).toEqual(expect.arrayContaining(cases.flatMap(({ baseline }) => baseline ?? [])));
});
