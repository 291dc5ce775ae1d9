// The files of a small library: modules that price orders, each with a file of tests.
import type { PlaneFile } from "../files.js";
import { times } from "../plane/random.js";

export const RUNNERS = {
  vitest: {
    script: "vitest run",
    packages: ["vitest"],
    imports: 'import { describe, expect, it } from "vitest";',
    equal: (actual: string, expected: number) => `expect(${actual}).toBe(${expected});`,
    throws: (call: string) => `expect(() => ${call}).toThrow(RangeError);`,
  },
  "node-test": {
    script: "node --test",
    packages: [],
    imports: 'import assert from "node:assert/strict";\nimport { describe, it } from "node:test";',
    equal: (actual: string, expected: number) => `assert.equal(${actual}, ${expected});`,
    throws: (call: string) => `assert.throws(() => ${call}, RangeError);`,
  },
} as const;

export type Runner = keyof typeof RUNNERS;

const MONEY = `export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

export const percentOf = (cents, percent) => Math.round((cents * percent) / 100);
`;

const shippingIn = (region: number): number => 300 + 5 * region;

/** Until it is fixed, it charges for shipping an empty order. */
export function moduleFile(region: number, { isFixed = false } = {}): PlaneFile {
  const fix = isFixed ? "  if (lines.length === 0) return 0;\n" : "";
  const text = `import { percentOf, sum } from "./money.js";

const SHIPPING = ${shippingIn(region)};
const FREE_SHIPPING_FROM = 5000;

function priceOf({ cents, quantity }) {
  if (quantity < 1) throw new RangeError(\`Cannot order \${quantity} of an item\`);
  return cents * quantity;
}

export function total(lines, discount = 0) {
${fix}  const goods = sum(lines.map(priceOf));
  const shipping = goods >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
  return goods - percentOf(goods, discount) + shipping;
}
`;
  return [`src/region-${region}.js`, text];
}

export function testFile(runner: Runner, region: number, { testsFix = false } = {}): PlaneFile {
  const { imports, equal, throws } = RUNNERS[runner];
  const shipping = shippingIn(region);
  const test = (title: string, body: string): string => `  it("${title}", () => {\n    ${body}\n  });\n`;
  const tests = [
    test("adds shipping", equal("total([line(1000, 1)])", 1000 + shipping)),
    test("adds up lines", equal("total([line(1000, 2), line(250, 1)])", 2250 + shipping)),
    test("ships a large order for free", equal("total([line(2500, 2)])", 5000)),
    test("discounts only the goods", equal("total([line(1000, 1)], 10)", 900 + shipping)),
    test("refuses a quantity of none", throws("total([line(1000, 0)])")),
  ];
  if (testsFix) tests.push(test("charges nothing for an empty order", equal("total([])", 0)));
  const text = `${imports}
import { total } from "../src/region-${region}.js";

const line = (cents, quantity) => ({ cents, quantity });

describe("total", () => {
${tests.join("\n")}});
`;
  return [`test/region-${region}.test.js`, text];
}

export function libraryFiles(runner: Runner, modules: number): PlaneFile[] {
  const { script, packages } = RUNNERS[runner];
  const devDependencies = Object.fromEntries(packages.map((name) => [name, "*"]));
  const manifest = { name: "prices", private: true, type: "module", scripts: { test: script }, devDependencies };
  return [
    ["package.json", `${JSON.stringify(manifest, null, 2)}\n`],
    [".gitignore", "node_modules/\n"],
    ["src/money.js", MONEY],
    ...times(modules, (region) => moduleFile(region)),
    ...times(modules, (region) => testFile(runner, region)),
  ];
}
