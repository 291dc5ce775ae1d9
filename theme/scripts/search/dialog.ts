// Opens the search dialog, and gives it its keyboard and pointer behaviour.
// It is part of every page's script, so that it is there for the first letter, and can say if the rest fails to load.
import { showResults } from "./results.js";
import { createView, type SearchView, select, selected } from "./view.js";
import { type LeftSearch, leaveSearch } from "./way-back.js";

/** Safari reports the Enter that ends an input method's composition only by this key code. */
const COMPOSING = 229;

let opened: SearchView | undefined;
let searching: Promise<void> | undefined;

function update(view: SearchView, position?: number): void {
  searching = showResults(view, position);
}

export function openSearch(left?: LeftSearch): void {
  opened ??= createDialog();
  const { dialog, input } = opened;
  if (left) input.value = left.query;
  if (!dialog.open) {
    dialog.showModal();
    update(opened, left?.chosen);
  }
  input.focus();
  input.select();
}

function createDialog(): SearchView {
  const view = createView();
  const { dialog, input, list, retry } = view;
  input.addEventListener("input", () => update(view));
  retry.addEventListener("click", () => {
    input.focus();
    update(view);
  });

  async function pressEnter(inNewTab: boolean): Promise<void> {
    if (dialog.dataset.state === "failed") return update(view);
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
    if (!option) return;
    const position = [...list.children].indexOf(option);
    // What is no link is "Show more results", where the next hit will be.
    if (!(option instanceof HTMLAnchorElement)) return update(view, position);
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // A link to where the reader is makes no new history entry to come back from.
    if (option.href !== location.href) leaveSearch({ query: input.value, chosen: position });
    dialog.close();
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
