// Filters the rows of a list by its form, and keeps the form in the query string.

import { count } from "../../src/model/wording.js";
import { matcherFor, type Names, namesOf } from "./find.js";
import { urlWith } from "./query-string.js";

interface Row {
  readonly element: HTMLElement;
  /** The options that it matches. */
  readonly marks: string[];
  /** Folded on first use, which is slow on a long list. */
  names?: Names;
}

/** What the row shows, and what else it is known by, such as its tags. */
function namesOfRow(row: Row): Names {
  const { children, dataset } = row.element;
  row.names ??= namesOf([...[...children].map((cell) => cell.textContent), dataset.names]);
  return row.names;
}

/** Hides the rows that lack any of the marks or words, and gives the number left. */
function filterRows(rows: Row[], marks: string[], words: string): number {
  const match = matcherFor(words);
  let shown = 0;
  for (const row of rows) {
    const hasMarks = marks.every((mark) => row.marks.includes(mark));
    const matches = hasMarks && (!words || match(namesOfRow(row)) !== undefined);
    // Only the rows that change are written to.
    if (matches && row.element.hidden) row.element.hidden = false;
    if (!matches && !row.element.hidden) row.element.hidden = true;
    if (matches) shown++;
  }
  return shown;
}

function fillFromAddress(input: HTMLInputElement, selects: HTMLSelectElement[]): void {
  const query = new URLSearchParams(location.search);
  input.value = query.get(input.name) ?? "";
  for (const select of selects) {
    const wanted = query.get(select.name) ?? "";
    const isOffered = [...select.options].some(({ value }) => value === wanted);
    // An old link may name a value that is gone. It then matches nothing, and says so.
    if (!isOffered) select.add(new Option(`${wanted} (0)`, wanted));
    select.value = wanted;
    if (wanted) select.parentElement?.removeAttribute("hidden");
  }
}

export function bindFilters(): void {
  const form = document.querySelector<HTMLFormElement>("form[data-filters]");
  if (!form) return;
  const input = form.querySelector("input");
  const output = form.querySelector("output");
  const clear = form.querySelector("button");
  if (!input || !output || !clear) return;
  const selects = [...form.querySelectorAll("select")];
  const fields = [input, ...selects];
  const elements = [...document.querySelectorAll<HTMLElement>("[data-marks]")];
  const rows = elements.map((element): Row => ({ element, marks: element.dataset.marks?.split(" ") ?? [] }));
  const plural = output.dataset.noun ?? "";
  const total = count(rows.length, plural.slice(0, -1), plural);

  const apply = (): void => {
    const chosen = selects.filter(({ value }) => value);
    const marks = chosen.map((select) => select.selectedOptions[0]?.dataset.mark ?? "none");
    const words = input.value.trim();
    const shown = filterRows(rows, marks, words);
    const isFiltered = marks.length > 0 || words.length > 0;
    clear.hidden = !isFiltered;
    output.value = isFiltered ? `${shown} of ${total}` : total;
  };

  const record = (): void => {
    const values = Object.fromEntries(fields.map(({ name, value }) => [name, value]));
    history.replaceState(null, "", urlWith(values));
    apply();
  };

  fillFromAddress(input, selects);
  form.addEventListener("input", record);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    for (const field of fields) field.value = "";
    input.focus();
    record();
  });
  apply();
}
