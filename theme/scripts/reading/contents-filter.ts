// The field that narrows a long "On this page" to the headings with certain words.
import { count, withCommas } from "../../../src/model/wording.js";
import { fold } from "../../../src/search/keys.js";
import { element } from "../elements.js";

const headingOf = (line: Element): string => line.querySelector("a")?.textContent ?? "";

/** Shows the lines of a group that match, and gives them. A line also has the words of the heading above it. */
function filterGroup(group: HTMLElement, words: readonly string[]): Element[] {
  function matches(line: Element): boolean {
    const text = fold(`${headingOf(group)} ${headingOf(line)}`);
    return words.every((word) => text.includes(word));
  }
  const below = [...group.querySelectorAll("li")];
  for (const line of below) line.hidden = !matches(line);
  const found = [group, ...below].filter(matches);
  group.hidden = found.length === 0;
  group.querySelector("details")?.toggleAttribute("open", !group.hidden && !matches(group));
  return found;
}

export function addContentsFilter(list: Element): void {
  const total = list.querySelectorAll("a").length;
  const label = `Filter ${count(total, "heading")}`;
  const input = element("input", { type: "search", placeholder: label, "aria-label": label });
  const status = element("output", {});
  list.before(element("div", { class: "contents-filter" }, input, status));

  let found: Element[] = [];
  input.addEventListener("input", () => {
    const words = fold(input.value).match(/\S+/g) ?? [];
    found = [...list.querySelectorAll<HTMLElement>(":scope > li")].flatMap((group) => filterGroup(group, words));
    list.classList.toggle("filtered", words.length > 0);
    status.value = words.length > 0 ? `${withCommas(found.length)} of ${count(total, "heading")}` : "";
    for (const scrolled of [list, list.parentElement]) scrolled?.scrollTo(0, 0);
  });
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) found[0]?.querySelector("a")?.click();
  });
}
