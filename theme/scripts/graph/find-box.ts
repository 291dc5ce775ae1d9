// The box that finds a document by its title, id, tags or file name.

import { element } from "../elements.js";
import { type Findable, findNodes } from "../find.js";

const LIST_ID = "cf--graph-matches";
const MOST_MATCHES = 8;
const PLACEHOLDERS = { document: "Find by title, id, tag or file", task: "Find by title, id or feature" };

type Noun = keyof typeof PLACEHOLDERS;

function noteFor(found: number, noun: Noun): string {
  if (found === 0) return `No ${noun} matches`;
  return found > MOST_MATCHES ? `${found - MOST_MATCHES} more match` : "";
}

function createInput(noun: Noun): HTMLInputElement {
  return element("input", {
    type: "search",
    role: "combobox",
    placeholder: PLACEHOLDERS[noun],
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": `Find a ${noun} in the graph`,
    "aria-autocomplete": "list",
    "aria-controls": LIST_ID,
  });
}

export function createFindBox(
  nodes: readonly Findable[],
  onChoose: (node: number) => void,
  noun: Noun = "document",
): HTMLElement {
  const input = createInput(noun);
  const list = element("ul", { id: LIST_ID, role: "listbox", "aria-label": `Matching ${noun}s` });
  const note = element("p", { role: "status" });
  const popup = element("div", { class: "graph-matches" }, list, note);
  let matches: number[] = [];
  let active = 0;

  function activate(position: number): void {
    active = position;
    for (const [index, option] of [...list.children].entries()) option.ariaSelected = String(index === active);
    if (matches.length > 0) input.setAttribute("aria-activedescendant", `${LIST_ID}-${active}`);
    else input.removeAttribute("aria-activedescendant");
  }

  function search(query: string): void {
    const found = findNodes(nodes, query);
    matches = found.slice(0, MOST_MATCHES);
    list.replaceChildren(...matches.map(option));
    note.textContent = noteFor(found.length, noun);
    popup.hidden = query.trim() === "";
    list.hidden = matches.length === 0;
    input.ariaExpanded = String(matches.length > 0);
    activate(0);
  }

  function option(node: number, position: number): HTMLElement {
    const { title, id, path } = nodes[node] as Findable;
    const item = element(
      "li",
      { id: `${LIST_ID}-${position}`, role: "option" },
      title,
      element("small", {}, id ?? path ?? ""),
    );
    item.addEventListener("click", () => choose(node));
    return item;
  }

  function choose(node: number | undefined): void {
    if (node === undefined) return;
    input.value = "";
    search("");
    onChoose(node);
  }

  for (const name of ["input", "focus"]) input.addEventListener(name, () => search(input.value));
  input.addEventListener("blur", () => search(""));
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") choose(matches[active]);
    if (event.key === "Escape") search("");
    if (matches.length === 0 || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    const step = event.key === "ArrowDown" ? 1 : -1;
    activate((active + matches.length + step) % matches.length);
  });
  // The input keeps the focus, or its blur would close the list before the click lands.
  popup.addEventListener("mousedown", (event) => event.preventDefault());
  search("");
  return element("div", { class: "graph-finder" }, input, popup);
}
