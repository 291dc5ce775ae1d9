// For work whose failure needs no message, such as reading a cache.

/** The result of `work`, or undefined if it throws. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
