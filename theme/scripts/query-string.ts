// Keeps a reader's choices in the page's address.

/** This page's URL with those parameters set. An empty or undefined value removes its parameter. */
export function urlWith(parameters: Record<string, string | undefined>): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url.href;
}
