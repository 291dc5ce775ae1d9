// Opens search from its button, Ctrl-K or /. The dialog's code loads on first use.
import { loadScript } from "./site-data.js";

let loading: Promise<void> | undefined;

async function open(): Promise<void> {
  loading ??= loadScript("assets/search.js");
  await loading;
  casefile.openSearch?.();
}

function isShortcut({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key.toLowerCase() === "k";
  const isTyping = target instanceof Element && target.matches("input, textarea, select");
  return key === "/" && !isTyping;
}

export function bindSearch(): void {
  document.querySelector(".search-button")?.addEventListener("click", open);
  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    open();
  });
}
