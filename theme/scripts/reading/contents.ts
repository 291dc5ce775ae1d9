// The table of contents follows the scroll, and the navigation shows where the reader is.
import { element } from "../elements.js";
import { addContentsFilter } from "./contents-filter.js";

/** A heading counts as reached once it is this near the top of the window. */
const READING_LINE = 140;
/** A link this near the top or the foot of its list counts as out of view. */
const LIST_EDGE = 60;

interface ListedHeading {
  readonly link: HTMLElement;
  readonly heading: HTMLElement;
}

const isAbove = ({ heading }: ListedHeading, line: number): boolean =>
  heading.checkVisibility() && heading.getBoundingClientRect().top < line;

function sectionBeingRead(sections: ListedHeading[]): ListedHeading | undefined {
  const atEnd = scrollY > 0 && innerHeight + scrollY >= document.documentElement.scrollHeight - 2;
  if (!atEnd) return sections.findLast((section) => isAbove(section, READING_LINE));
  // The last headings of a page can never reach its top.
  const named = sections.find(({ heading }) => heading.matches(":target"));
  if (named && !isAbove(named, 0)) return named;
  return sections.findLast((section) => isAbove(section, innerHeight));
}

/** Scrolls only the list, never the page. */
function keepInView(link: HTMLElement | null | undefined): void {
  const list = link?.closest("nav");
  if (!link || !list) return;
  const offset = link.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (offset < LIST_EDGE || offset > list.clientHeight - LIST_EDGE) list.scrollTop += offset - list.clientHeight / 2;
}

/** Unfolds one group at a time. One that the reader unfolded, or that holds the focus, stays open. */
function groupUnfolder(): (link: Element | undefined) => void {
  let unfolded: HTMLDetailsElement | undefined;
  return (link) => {
    const group = link?.closest(".long > li")?.querySelector("details");
    if (group?.open && group === unfolded) return;
    if (unfolded && !unfolded.matches(":focus-within")) unfolded.open = false;
    unfolded = group && !group.open ? group : undefined;
    if (unfolded) unfolded.open = true;
  };
}

/** Where there is no room beside the page, a copy of the list is folded under the title. */
function addFoldedCopy(list: Element): Element {
  const copy = list.cloneNode(true) as Element;
  const folded = element("details", { class: "contents-folded" }, element("summary", {}, "On this page"), copy);
  document.querySelector(".page-head")?.after(folded);
  return copy;
}

export function bindContents(): void {
  keepInView(document.querySelector<HTMLElement>(".sidebar [aria-current]"));
  const list = document.querySelector(".contents-list");
  if (!list) return;
  const copy = addFoldedCopy(list);
  if (list.matches(".long")) for (const long of [list, copy]) addContentsFilter(long);

  const sections = [...list.querySelectorAll("a")].flatMap((link) => {
    const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
    return heading ? { link, heading } : [];
  });
  const unfoldGroupOf = groupUnfolder();
  let current: HTMLElement | undefined;
  function follow(): void {
    const section = sectionBeingRead(sections) ?? sections[0];
    const link = section?.link;
    if (link === current) return;
    current?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    current = link;
    // A filtered list stays as its reader left it.
    if (list?.matches(".filtered")) return;
    unfoldGroupOf(link);
    keepInView(link);
  }
  for (const name of ["scroll", "hashchange"]) addEventListener(name, follow, { passive: true });
  follow();
}
