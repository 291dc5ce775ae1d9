// Loads the site's data files through script elements, which unlike fetch also work from file://.
import { DATA_CALLBACK } from "../../src/model/data-script.js";

const received = new Map<string, unknown>();
const requests = new Map<string, Promise<unknown>>();

Object.assign(window, { [DATA_CALLBACK]: (path: string, value: unknown) => received.set(path, value) });

/** The URL, from this page, of a URL that is relative to the site's root. */
export function siteUrl(url: string): string {
  return (document.documentElement.dataset.root ?? "") + url;
}

export function loadScript(path: string): Promise<void> {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = siteUrl(path);
    script.onload = () => resolve();
    script.onerror = () => reject(new Error(`Could not load ${path}`));
    document.head.append(script);
  });
}

async function requestData(path: string): Promise<unknown> {
  received.delete(path);
  await loadScript(path);
  // A file that is cut short, or a host's own error page, loads as a script that does nothing.
  if (!received.has(path)) throw new Error(`${path} holds no data`);
  return received.get(path);
}

/** The value that the build wrote with `dataScript(path, value)`. */
export function loadData<Value>(path: string): Promise<Value> {
  const request = requests.get(path) ?? requestData(path);
  requests.set(path, request);
  request.catch(() => requests.delete(path));
  return request as Promise<Value>;
}

/** The data files under that folder are loaded anew from now on. */
export function forgetData(folder: string): void {
  for (const path of requests.keys()) if (path.startsWith(folder)) requests.delete(path);
}
