// Opens search on Ctrl-K or /, and again when the reader comes back from a result.
import { openSearch } from "./dialog.js";
import { forgetIndex } from "./engine.js";
import { takeLeftSearch } from "./way-back.js";

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key.toLowerCase() === "k";
  const isTyping = target instanceof Element && target.matches("input, textarea, select");
  return key === "/" && !isTyping;
}

function resume(): void {
  const left = takeLeftSearch();
  if (left) openSearch(left);
}

export function bindSearch(): void {
  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    openSearch();
  });
  addEventListener("pageshow", resume);
  addEventListener("popstate", resume);
  addEventListener("casefile:rebuilt", forgetIndex);
}
