// Keeps a reader's choices in the page's address.

/** This page's URL with those parameters set. A list repeats its parameter, and an empty or undefined value removes it. */
export function urlWith(parameters: Record<string, string | readonly string[] | undefined>): string {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    url.searchParams.delete(name);
    for (const item of [value || []].flat()) url.searchParams.append(name, item);
  }
  return url.href;
}
