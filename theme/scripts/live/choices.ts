// What a reader has opened, closed or chosen in a page, and how to find the same boxes and tabs after an edit.
import { groupBy } from "../../../src/model/plain-data.js";

export interface Choice {
  /** The id of the heading above it. */
  readonly section: string;
  readonly label: string;
  /** Undefined if the reader left it alone, so that an edit to how it starts is seen. */
  readonly isOn?: boolean;
}

interface Control extends Choice {
  readonly element: HTMLElement;
}

export const HEADINGS = "main :is(h1, h2, h3, h4, h5, h6)[id]";
const CONTROLS = 'details:not(.live-findings), .tab-group [role="tab"]';
/** The surest first. An edit may have changed the heading or the label. */
const KEYS: readonly ((choice: Choice) => string)[] = [
  ({ section, label }) => `${section} ${label}`,
  ({ label }) => label,
  ({ section }) => section,
];

const onAtFirst = new WeakSet<HTMLElement>();

function findControls(): Control[] {
  const controls: Control[] = [];
  let section = "";
  for (const element of document.querySelectorAll<HTMLElement>(`${HEADINGS}, ${CONTROLS}`)) {
    if (element instanceof HTMLHeadingElement) {
      section = element.id;
      continue;
    }
    const { tagName } = element;
    const text = (element.querySelector("summary") ?? element).textContent;
    const isOn = element instanceof HTMLDetailsElement ? element.open : element.ariaSelected === "true";
    controls.push({ element, section: `${tagName} ${section}`, label: `${tagName} ${text}`, isOn });
  }
  return controls;
}

export function noteDefaults(): void {
  for (const { element, isOn } of findControls()) if (isOn) onAtFirst.add(element);
}

export function readChoices(): Choice[] {
  return findControls().map(({ element, section, label, isOn }) => {
    const isAltered = isOn !== onAtFirst.has(element);
    return { section, label, isOn: isAltered ? isOn : undefined };
  });
}

function apply({ isOn }: Choice, { element }: Control): void {
  if (isOn === undefined) return;
  if (element instanceof HTMLDetailsElement) element.open = isOn;
  else if (isOn) element.click();
  element.blur();
}

/** Those that share a key are paired in their order, if there are as many as before. */
export function restoreChoices(saved: readonly Choice[]): void {
  const choices = new Set(saved);
  const controls = new Set(findControls());
  for (const keyOf of KEYS) {
    const candidates = groupBy(controls, keyOf);
    for (const [key, group] of groupBy(choices, keyOf)) {
      const found = candidates.get(key);
      if (found?.length !== group.length) continue;
      for (const [at, control] of found.entries()) {
        const choice = group[at] as Choice;
        apply(choice, control);
        choices.delete(choice);
        controls.delete(control);
      }
    }
  }
}
