// The table of contents follows the scroll, and the navigation shows where the reader is.
import { element } from "../elements.js";

/** A heading counts as reached once it is this near the top of the window. */
const READING_LINE = 140;
/** A link this near the foot of its list counts as out of view. */
const LIST_FOOT = 60;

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
  if (offset < 0 || offset > list.clientHeight - LIST_FOOT) list.scrollTop += offset - list.clientHeight / 2;
}

export function bindContents(): void {
  keepInView(document.querySelector<HTMLElement>(".sidebar [aria-current]"));
  const list = document.querySelector(".contents ul");
  if (!list) return;
  // Where there is no room beside the page, it is folded under the title.
  const folded = element(
    "details",
    { class: "contents-folded" },
    element("summary", {}, "On this page"),
    list.cloneNode(true),
  );
  document.querySelector(".page-head")?.after(folded);

  const sections = [...list.querySelectorAll("a")].flatMap((link) => {
    const heading = document.getElementById(link.getAttribute("href")?.slice(1) ?? "");
    return heading ? { link, heading } : [];
  });
  let current: HTMLElement | undefined;
  function follow(): void {
    const section = sectionBeingRead(sections) ?? sections[0];
    const link = section?.link;
    if (link === current) return;
    current?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    keepInView(link);
    current = link;
  }
  for (const name of ["scroll", "hashchange"]) addEventListener(name, follow, { passive: true });
  follow();
}
