// Repeatable choices for the property tests that drive real commands.

export function seededPicker(seed) {
  // Small seeds would all begin alike.
  let state = Math.imul(seed, 2654435761) >>> 0;
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}
