// Sums uses by tool and model, and prices them at the user's own dated rates.
import * as z from "zod/mini";
import { compareText } from "../../model/order.js";
import { groupBy, unique } from "../../model/plain-data.js";
import { after, choice, filled, maybe } from "../../model/schemas/field-types.js";
import { toText } from "../../model/schemas/fields.js";
import { addTokens, TOKEN_CLASSES, type Tokens, type Total, type Use } from "../../model/usage.js";

/** A price is for this many tokens. */
const MILLION = 1e6;

/** A blank would be read as zero. */
const unlessBlank = (value: unknown): unknown => (toText(value)?.trim() === "" ? null : value);
const price = maybe(after(unlessBlank, maybe(z.coerce.number().check(z.nonnegative()))));
const rate = z.strictObject({
  input: price,
  cached_input: price,
  cache_write: price,
  cache_write_1h: price,
  output: price,
  reasoning: price,
  currency: maybe(filled),
  as_of: filled.check(z.regex(/^\d{4}-\d\d-\d\d/, "must be a date, as 2026-01-31")),
  source: maybe(filled),
});

export const billingSchema = z.looseObject({
  schema_version: choice(["1"]),
  plan: maybe(choice(["subscription", "payg", "unknown"])),
  rates: maybe(z.record(z.string(), rate)),
});
export type Billing = z.output<typeof billingSchema>;

function priced(tokens: Tokens, model: string, billing: Billing | undefined): Pick<Total, "cost" | "notes"> {
  const rates = Object.entries(billing?.rates ?? {}).find(([name]) => name.toLowerCase() === model.toLowerCase())?.[1];
  if (!rates) return { notes: billing ? ["no cost: the model has no rate"] : [] };
  const prices = {
    ...rates,
    cache_write_1h: rates.cache_write_1h ?? rates.cache_write,
    reasoning: rates.reasoning ?? rates.output,
  };
  const unpriced = TOKEN_CLASSES.filter((name) => tokens[name] && typeof prices[name] !== "number");
  if (unpriced.length > 0) return { notes: [`no cost: there is no rate for ${unpriced.join(", ")}`] };
  let amount = 0;
  for (const name of TOKEN_CLASSES) amount += ((tokens[name] ?? 0) * (prices[name] ?? 0)) / MILLION;
  const notes: string[] = [];
  if (tokens.cache_write_1h && typeof rates.cache_write_1h !== "number")
    notes.push("cache_write_1h has no rate, so it is priced as cache_write");
  if (billing?.plan === "subscription") notes.push("a subscription is not billed by the token");
  return { cost: { amount, currency: rates.currency ?? "USD", asOf: rates.as_of }, notes };
}

export function totalsOf(uses: readonly Use[], billing: Billing | undefined): Total[] {
  return [...groupBy(uses, ({ tool, model }) => `${tool} ${model}`)]
    .sort(([left], [right]) => compareText(left, right))
    .map(([, group]) => {
      const { tool, model } = group[0] as Use;
      const tokens = group.map((use) => use.tokens).reduce(addTokens);
      const { cost, notes } = priced(tokens, model, billing);
      const sessions = unique(group.map(({ session }) => session)).length;
      const caveats = unique(group.flatMap(({ caveat }) => caveat ?? []));
      return { tool, model, sessions, tokens, cost, notes: [...caveats, ...notes] };
    });
}

export const unknownTotal = (tool: string, why: string): Total => ({ tool, sessions: 0, notes: [why] });
