// The field that narrows a long "On this page" to the headings with certain words.
import { count, withCommas } from "../../../src/model/wording.js";
import { element } from "../elements.js";
import { matcherFor, namesOf } from "../find.js";

const headingOf = (line: Element): string => line.querySelector("a")?.textContent ?? "";

/** Shows the lines of a group that match, and gives them. A line also has the words of the heading above it. */
function filterGroup(group: HTMLElement, query: string): Element[] {
  const match = matcherFor(query);
  const matches = (line: Element): boolean => match(namesOf([headingOf(group), headingOf(line)])) !== undefined;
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
    const query = input.value.trim();
    found = [...list.querySelectorAll<HTMLElement>(":scope > li")].flatMap((group) => filterGroup(group, query));
    list.classList.toggle("filtered", query !== "");
    status.value = query ? `${withCommas(found.length)} of ${count(total, "heading")}` : "";
    for (const scrolled of [list, list.parentElement]) scrolled?.scrollTo(0, 0);
  });
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) found[0]?.querySelector("a")?.click();
  });
}
