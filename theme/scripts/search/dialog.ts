// The search dialog's entry point, and its keyboard and pointer behaviour.
import { createSearcher, type Load } from "../../../src/search/query.js";
import { createUpdater } from "./results.js";
import { createView, type SearchView, select, selected } from "./view.js";

/** Safari reports the Enter that ends an input method's composition only by this key code. */
const COMPOSING = 229;

let opened: SearchView | undefined;

export function openSearch(load: Load, siteUrl: (url: string) => string): void {
  opened ??= createDialog(load, siteUrl);
  if (!opened.dialog.open) opened.dialog.showModal();
  opened.input.focus();
  opened.input.select();
}

function createDialog(load: Load, siteUrl: (url: string) => string): SearchView {
  const view = createView();
  const { dialog, input, list } = view;
  const update = createUpdater(view, createSearcher(load), siteUrl);
  let searching = update();
  input.addEventListener("input", () => {
    searching = update();
  });

  async function pressEnter(inNewTab: boolean): Promise<void> {
    if (dialog.dataset.state === "failed") {
      searching = update();
      return;
    }
    // A fast typist means the results of what is typed, not those still on show.
    const typed = input.value;
    await searching;
    if (!dialog.open || input.value !== typed) return;
    const option = selected(view);
    if (option instanceof HTMLAnchorElement && inNewTab) window.open(option.href);
    else option?.click();
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      move(view, event.key === "ArrowDown");
    } else if (event.key === "Enter") {
      event.preventDefault();
      pressEnter(event.ctrlKey || event.metaKey);
    }
  });

  // Focus stays in the input, as the combobox pattern requires.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("pointermove", (event) => select(view, optionOf(event)));
  list.addEventListener("click", (event) => {
    const option = optionOf(event);
    if (option instanceof HTMLAnchorElement) {
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
      if (!opensElsewhere) dialog.close();
    } else if (option) {
      // It is "Show more results", which follows the hits.
      const hitCount = list.children.length - 1;
      searching = update(hitCount);
    }
  });

  bindClosing(view);
  document.body.append(dialog);
  return view;
}

/** A click on the backdrop or the Close button closes the dialog. */
function bindClosing({ dialog, close }: SearchView): void {
  // A selection dragged out of the input also ends in a click on the dialog, so the press must start outside too.
  let pressedBackdrop = false;
  dialog.addEventListener("pointerdown", (event) => {
    pressedBackdrop = event.target === dialog;
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === close || (pressedBackdrop && event.target === dialog)) dialog.close();
  });
}

function move(view: SearchView, down: boolean): void {
  const current = selected(view);
  const option = down
    ? (current?.nextElementSibling ?? view.list.firstElementChild)
    : (current?.previousElementSibling ?? view.list.lastElementChild);
  select(view, option);
  option?.scrollIntoView({ block: "nearest" });
}

function optionOf(event: Event): Element | null {
  return event.target instanceof Element ? event.target.closest('[role="option"]') : null;
}
