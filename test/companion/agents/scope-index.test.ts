import fc from "fast-check";
import { expect, test } from "vitest";
import { scopeIndex } from "../../../src/companion/agents/scope-index.js";
import { readScope } from "../../../src/validate/scope.js";
import { findOverlap } from "../../../src/validate/scope-overlap.js";

const segment = fc.constantFrom("src", "lib", "a", "a.js", "b.js", "*", "**", "*.js", "s?c", "{src,lib}", ".");
const pattern = fc.array(segment, { minLength: 1, maxLength: 4 }).map((segments) => segments.join("/"));
const scope = fc.array(pattern, { maxLength: 2 }).map((targets) => readScope({ targets, forbidden: [] }));

test("the index finds the overlap that comparing with every scope finds", () => {
  fc.assert(
    fc.property(fc.array(scope, { maxLength: 6 }), scope, (others, own) => {
      const index = scopeIndex();
      for (const other of others) index.add({ scope: other });
      expect(index.firstOverlap(own)?.scope).toBe(others.find((other) => findOverlap(own, other)));
    }),
    { numRuns: 500 },
  );
});
