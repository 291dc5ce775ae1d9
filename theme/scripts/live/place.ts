// Carries the reader's place in a page over a reload or a move. It is kept by heading, since the text above may change.
import { attempt } from "../../../src/model/attempt.js";
import { type Choice, HEADINGS, noteDefaults, readChoices, restoreChoices } from "./choices.js";

const STORAGE_KEY = "casefile-place";
/** A heading this near the top of the window is the one that is being read. */
const READING_LINE = 140;
const READER_EVENTS = ["wheel", "keydown", "pointerdown"];

interface Landmark {
  readonly id: string;
  /** From the top of the window. */
  readonly top: number;
}

interface Place {
  /** The path of the page that it is for. */
  readonly pathname: string;
  readonly scrollY: number;
  /** The best first. An edit may have taken some away. */
  readonly landmarks: readonly Landmark[];
  readonly choices: readonly Choice[];
}

const topOf = (heading: Element): number => heading.getBoundingClientRect().top;

function findLandmarks(): Landmark[] {
  if (scrollY === 0) return [];
  const headings = [...document.querySelectorAll(HEADINGS)].filter((heading) => heading.checkVisibility());
  const all = headings.map((heading) => ({ id: heading.id, top: topOf(heading) }));
  const current = all.findLast(({ top }) => top < READING_LINE);
  const nearestFirst = all.toSorted((left, right) => Math.abs(left.top) - Math.abs(right.top));
  return current ? [current, ...nearestFirst] : nearestFirst;
}

function scrollToPlace(place: Place): void {
  for (const { id, top } of place.landmarks) {
    const heading = document.getElementById(id);
    if (!heading?.checkVisibility()) continue;
    scrollBy({ top: topOf(heading) - top, behavior: "instant" });
    return;
  }
  scrollTo({ top: place.scrollY, behavior: "instant" });
}

/** The place that this page was given, until the reader can have left it. */
let unsettled = attempt((): Place | undefined => {
  const place: Place | null = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
  sessionStorage.removeItem(STORAGE_KEY);
  return place?.pathname === location.pathname ? place : undefined;
});

/** For the page that is about to load at `pathname`. */
export function savePlace(pathname: string): void {
  const place = unsettled ?? { scrollY, landmarks: findLandmarks(), choices: readChoices() };
  attempt(() => {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ ...place, pathname }));
    history.scrollRestoration = "manual";
  });
}

/** A page that stands in for a missing one does not call this, and so hands the place on when that one is back. */
export function restorePlace(): void {
  noteDefaults();
  const place = unsettled;
  if (!place) return;
  restoreChoices(place.choices);
  scrollToPlace(place);

  function settle(): void {
    unsettled = undefined;
  }
  for (const name of READER_EVENTS) addEventListener(name, settle, { once: true, passive: true });
  // Until then, pictures push the text down and the browser seeks the address's fragment.
  addEventListener("load", () => {
    if (unsettled) scrollToPlace(place);
    settle();
    // Any sooner, and Chromium would still go back to the place that it remembers.
    setTimeout(() => {
      history.scrollRestoration = "auto";
    });
  });
}
