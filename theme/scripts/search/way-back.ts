// Keeps a search in the history entry from which a result was opened, so that Back shows the results again.

export interface LeftSearch {
  readonly query: string;
  /** The position of the result that was opened. */
  readonly chosen: number;
}

export function leaveSearch(search: LeftSearch | undefined): void {
  history.replaceState({ ...history.state, search }, "");
}

export function takeLeftSearch(): LeftSearch | undefined {
  const search: LeftSearch | undefined = history.state?.search;
  if (search) leaveSearch(undefined);
  return search;
}
