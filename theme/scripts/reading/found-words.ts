// Opens the tab or the folded box that holds the words for which a search result was chosen.
import { attempt } from "../../../src/model/attempt.js";
import { elementNamedBy } from "./tabs.js";

/** A result's address names only a section, so the words go to the next page through storage. */
const STORAGE_KEY = "casefile-found";
const BLOCKS = ".prose :is(h1, h2, h3, h4, h5, h6, p, pre, summary, tr, dt, :is(li, dd):not(:has(p, pre)))";

function blocksOfSection(): Element[] {
  const all = [...document.querySelectorAll(BLOCKS)];
  const rest = all.slice(all.indexOf(elementNamedBy(location.hash) as Element) + 1);
  const end = rest.findIndex(({ tagName }) => /^H\d$/.test(tagName));
  return end < 0 ? rest : rest.slice(0, end);
}

function reveal(): void {
  const words = attempt(() => sessionStorage.getItem(STORAGE_KEY))?.split("\n");
  if (!words) return;
  sessionStorage.removeItem(STORAGE_KEY);
  function countIn({ textContent }: Element): number {
    const text = (textContent ?? "").replace(/\s+/g, " ");
    return words?.filter((word) => text.includes(word)).length ?? 0;
  }
  const [best] = blocksOfSection().sort((left, right) => countIn(right) - countIn(left));
  if (!best || countIn(best) === 0 || best.checkVisibility()) return;
  for (let holder = best.parentElement; holder; holder = holder.parentElement) {
    if (holder instanceof HTMLDetailsElement) holder.open = true;
    if (holder.matches(".tab")) document.getElementById(holder.getAttribute("aria-labelledby") ?? "")?.click();
  }
  best.scrollIntoView({ block: "center" });
}

export function bindFoundWords(): void {
  document.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
    const hit = (target as Element).closest<HTMLAnchorElement>("a.search-hit");
    const words = [...(hit?.querySelectorAll(".search-snippet mark") ?? [])].map((mark) => mark.textContent);
    if (words.length === 0 || ctrlKey || metaKey || shiftKey) return;
    attempt(() => sessionStorage.setItem(STORAGE_KEY, [...new Set(words)].join("\n")));
    if (hit?.hash && hit.pathname === location.pathname) setTimeout(reveal);
  });
  // By then the browser has scrolled to the section.
  addEventListener("load", reveal);
}
