// Shows what a link leads to while the pointer or the focus rests on it. The text is in the link, so nothing is loaded.
import { clamp } from "../../../src/graph/geometry.js";
import { element } from "../elements.js";

const DELAY_MS = 250;
const MARGIN = 8;

export function bindPreviews(): void {
  const card = element("div", { class: "preview", role: "tooltip", id: "cf:preview" });
  let link: HTMLElement | null = null;
  let timer = 0;

  function hide(): void {
    card.remove();
    link?.removeAttribute("aria-describedby");
    link = null;
  }

  function show(target: HTMLElement): void {
    hide();
    link = target;
    const [title = "", facts = "", summary = ""] = target.dataset.preview?.split("\n") ?? [];
    card.replaceChildren(element("strong", {}, title), element("small", {}, facts), summary);
    document.querySelector("main")?.append(card);
    target.setAttribute("aria-describedby", card.id);
    const { left, top, bottom } = target.getBoundingClientRect();
    const fitsBelow = bottom + card.offsetHeight + 2 * MARGIN < innerHeight;
    const furthest = document.documentElement.clientWidth - card.offsetWidth - MARGIN;
    const x = clamp(left, MARGIN, furthest);
    const y = fitsBelow ? bottom + MARGIN : top - card.offsetHeight - MARGIN;
    card.style.left = `${scrollX + x}px`;
    card.style.top = `${scrollY + y}px`;
  }

  function aim(event: Event): void {
    if ((event as PointerEvent).pointerType === "touch") return;
    const from = event.type === "focusout" ? null : (event.target as Element);
    const target = from?.closest<HTMLElement>("a[data-preview]");
    clearTimeout(timer);
    // The pointer may move onto the card, to read or select it.
    if ((target && target === link) || card.contains(from)) return;
    timer = window.setTimeout(() => (target ? show(target) : hide()), DELAY_MS);
  }
  for (const name of ["pointerover", "focusin", "focusout"]) document.addEventListener(name, aim);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") hide();
  });
}
