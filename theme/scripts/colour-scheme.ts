// The reader's choice of light or dark, applied before the first paint.
import { attempt } from "../../src/model/attempt.js";

const STORAGE_KEY = "casefile-theme";
const root = document.documentElement;

export function restoreColourScheme(): void {
  // Storage may be refused, as in a sandboxed frame. A choice then lasts for one page.
  const chosen = attempt(() => localStorage.getItem(STORAGE_KEY));
  if (chosen) root.dataset.theme = chosen;
}

export function switchColourScheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const current = root.dataset.theme ?? system;
  const next = current === "dark" ? "light" : "dark";
  root.dataset.theme = next;
  // Back at the system's own scheme, the site follows the system again.
  if (next === system) attempt(() => localStorage.removeItem(STORAGE_KEY));
  else attempt(() => localStorage.setItem(STORAGE_KEY, next));
}
