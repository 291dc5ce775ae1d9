import fc from "fast-check";
import { expect, test } from "vitest";
import { boundlessTarget, flooredPaths } from "../../src/gate/case/safety-floor.js";
import { loosenings } from "../../src/gate/case/terms.js";
import { parseContractText } from "../../src/parse/contract.js";
import { isWithin, readScope } from "../../src/validate/scope.js";
import { findOverlap } from "../../src/validate/scope-overlap.js";

const scope = (targets, forbidden = []) => readScope({ targets, forbidden });

test.each([
  ["src/*.ts", "src/a.ts", "src/deep/a.ts"],
  ["src/**", "src/deep/er/a.ts", "srcs/a.ts"],
  ["src/*", "src/.env", "src/.hidden/a"],
  ["dir/", "dir/a/b", "dirt/a"],
  ["dir", "dir/a/b", "other/dir/a"],
  ["{app,lib}", "lib/a/b", "libs/a"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx", "app/i/page.tsx"],
  ["app/(shop)/[id]/*", "app/(shop)/[id]/page.tsx", "app/shop/i/page.tsx"],
  ["docs/user guide.md", "docs/user guide.md", "docs/guide.md"],
  ["caf\u00e9/**", "cafe\u0301/a", "cafe/a"],
  ["src/a.ts, test/**", "test/a.ts", "src/b.ts"],
  ["src/ledger/** and migrations/**", "migrations/1.sql", "and"],
])("%s covers %s, and not %s", (entry, inside, outside) => {
  expect([inside, outside].map(scope([entry]).permission)).toEqual(["allowed", "outside"]);
  expect(scope(["**"], [entry]).permission(inside)).toBe("forbidden");
});

test.each(["ledger/", "ledger", "**/ledger", "*.js", "src/*", "src/{ledger,bank}", "[kl].js", "src\\ledger"])(
  "%s forbids src/ledger/l.js, as it would in .gitignore",
  (entry) => {
    expect(["src/ledger/l.js", "lib/a.ts"].map(scope(["**"], [entry]).permission)).toEqual(["forbidden", "allowed"]);
  },
);

test.each(["/ledger", "./ledger", "ledger/*.js"])("%s forbids only at the root", (entry) => {
  expect(["ledger/l.js", "src/ledger/l.js"].map(scope(["**"], [entry]).permission)).toEqual(["forbidden", "allowed"]);
});

test("a negated target forbids, and taking it out loosens the contract", () => {
  const { permission } = scope(["src", "!src/ledger/**"]);
  expect(["src/ledger/l.js", "src/a.js", "lib/a.js"].map(permission)).toEqual(["forbidden", "allowed", "outside"]);
  const [plain, negated] = ["[src]", '[src, "!src/ledger"]'].map(
    (list) => parseContractText(`target_files: ${list}`, "t").contract,
  );
  expect([loosenings(plain, negated), loosenings(negated, plain)]).toEqual([[], ["lifts a forbidden entry"]]);
});

test.each([[[]], [["all but src/ledger/**"]], [["src/** except src/ledger/**"]]])(
  "the targets %j grant nothing",
  (targets) => {
    for (const path of ["src/a.ts", "src/ledger/a.ts", "all"]) expect(scope(targets).permission(path)).toBe("outside");
  },
);

test("prose forbids each path in it, and is for the reviewer if it has none", () => {
  const { permission, forbidden } = scope(["**"], ["anything in `src/ledger/` (or schema.sql)", "the public API"]);
  expect(["src/ledger/a.ts", "db/schema.sql", "API"].map(permission)).toEqual(["forbidden", "forbidden", "allowed"]);
  expect(forbidden[1].patterns).toEqual([]);
});

test("scopes overlap only where both may write", () => {
  expect(findOverlap(scope(["src/**"]), scope(["**/*.ts"]))).toMatch(/^src\/.*\.ts$/);
  expect(findOverlap(scope(["src/*.js"]), scope(["src/*.ts"]))).toBeUndefined();
  expect(findOverlap(scope(["src/**"], ["src/ledger/**"]), scope(["src/ledger"]))).toBeUndefined();
});

test.each([
  ...["src/auth/a.ts", "src/useAuth.ts", "signin.ts", "ui/SignUpForm.vue", "api/sign_in.rb", "OAuth2Client.java"],
  ...["db/migrations/1.sql", ".github/workflows/a.yml", "release.sh", "Containerfile", "ops/api.Dockerfile"],
  ...["Cargo.lock", "requirements/prod.txt", "dev-requirements.txt", "ios/Podfile", "pubspec.yaml", "a/b.gemspec"],
])("the safety floor covers %s", (path) => {
  expect(flooredPaths([path], [])).toHaveLength(1);
});

test.each([
  ...["src/author.ts", "src/getAuthor.ts", "src/design-in-motion.ts", "src/catalog/index.ts", "src/signal.ts"],
  ...["docs/releases.md", "docs/login.md", "requirements/overview.md", "src/package.ts"],
])("the safety floor leaves %s", (path) => {
  expect(flooredPaths([path], [])).toEqual([]);
});

test("a target is boundless if it names no folder, no file and no document", () => {
  const boundless = ["**", ".", "**/*.js", "**/*.{md,ts}", "*/**", "{src,**}/*.py", "docs/**, **/*.go"];
  const bounded = ["src/**/*.js", "*.js", "**/*.md", "**/index.js", "**/ledger/**", "!**"];
  expect([...boundless, ...bounded].filter((target) => boundlessTarget([target]))).toEqual(boundless);
});

function fits([first, ...rest], names) {
  if (first === undefined) return names.length === 0;
  if (first === "**") return fits(rest, names) || (names.length > 0 && fits([first, ...rest] as never, names.slice(1)));
  const segment = new RegExp(`^${first.replace(/[.[\]]/g, "\\$&").replaceAll("*", ".*")}$`);
  return names.length > 0 && segment.test(names[0]) && fits(rest as never, names.slice(1));
}

const NAMES = ["a", "ab", ".b", "[a]"];
const paths = fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 4 });
const patterns = fc.array(fc.constantFrom(...NAMES, "*", "**", "a*", "*b"), { minLength: 1, maxLength: 3 });
const reference = (pattern, names) => fits(pattern.join().includes("*") ? pattern : [...pattern, "**"], names);
const scopeOf = (pattern) => scope([pattern.join("/")]);
/** Whether `x/**` covers a file named `x` is left open. */
const isOpen = (pattern, names) =>
  pattern.at(-1) === "**" && reference(pattern, names) && !fits([...pattern.slice(0, -1), "*", "**"] as never, names);

test("matching agrees with a plain reference", () => {
  fc.assert(
    fc.property(patterns, paths, (pattern, names) => {
      fc.pre(!isOpen(pattern, names));
      expect(scopeOf(pattern).permission(names.join("/")) === "allowed").toBe(reference(pattern, names));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("a target that counts as narrower grants nothing new", () => {
  expect(
    ["src/a.js", "src/deep", "src/**/*.ts", "src/{a,b}/*"].filter((target) => !isWithin(target, ["src/**"])),
  ).toEqual([]);
  fc.assert(
    fc.property(patterns, patterns, paths, (earlier, later, names) => {
      const isNew = reference(later, names) && !reference(earlier, names) && !isOpen(later, names);
      // A name with no wildcard may be a file or a folder, and is taken for a folder.
      const isTheFolderItself = names.join("/") === later.join("/");
      if (isNew && !isTheFolderItself) expect(isWithin(later.join("/"), [earlier.join("/")])).toBe(false);
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("an overlap is found wherever two patterns share a path", () => {
  fc.assert(
    fc.property(patterns, patterns, paths, (left, right, names) => {
      fc.pre([left, right].every((pattern) => reference(pattern, names) && !isOpen(pattern, names)));
      expect(findOverlap(scopeOf(left), scopeOf(right))).toBeDefined();
    }),
    { seed: 1, numRuns: 500 },
  );
});
