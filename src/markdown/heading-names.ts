// Gives a page's headings their ids: one by the page's own rule, and any other that a link may fairly use.
import type { Element } from "hast";
import { GENERATORS, type GeneratorName } from "../model/generators.js";
import { textOf } from "./element-text.js";
import { GITHUB_IDS, ID_RULES, idMaker } from "./heading-ids.js";
import type { Outline } from "./outline.js";

export interface HeadingNames {
  /** The heading's own id, without the page's prefix. */
  name(heading: Element): string;
  /** Undefined where terms get no id. */
  nameTerm(term: Element): string | undefined;
  /** A link may name a tab by its number, its label, or its label after the id of the heading above. */
  noteTabs(group: Element, headingId: string): void;
  /** Call it once all anchors are known, since another spelling must not take the id of a later heading. */
  addOtherSpellings(outline: Outline): void;
}

export const anchorElement = (id: string): Element => ({
  type: "element",
  tagName: "span",
  properties: { id },
  children: [],
});

const elementsIn = ({ children }: Element): Element[] => children.filter((child) => child.type === "element");

/** `statedIds` are those that the author wrote in braces, anywhere in the page. */
export function headingNames(generator: GeneratorName | undefined, statedIds: readonly string[]): HeadingNames {
  const rules = ID_RULES[generator ? GENERATORS[generator].headingIds : "github"];
  const ownId = idMaker(rules.own, statedIds);
  const otherIds = rules.others.map((rule) => idMaker(rule, statedIds));
  const idOnGitHub = idMaker(GITHUB_IDS);
  const spellings: { element: Element; ids: string[] }[] = [];

  let tabGroups = 0;

  function name(heading: Element): string {
    const { dataStatedId, dataBraces, dataTyped, ...properties } = heading.properties;
    heading.properties = properties;
    const typed = String(dataTyped ?? textOf(heading));
    // GitHub has the name of an emoji in its id.
    const text = generator ? textOf(heading) : typed;
    if (!generator && statedIds.length === 0) return ownId(text);
    const ids = dataStatedId ? [] : otherIds.map((otherId) => otherId(text));
    // GitHub shows the braces, and so has their words in its id.
    ids.push(idOnGitHub(`${typed}${dataBraces ?? ""}`));
    // A generator that is not set to draw emoji has their names too.
    if (typed !== text && !dataStatedId) ids.push(rules.own.slug(typed));
    spellings.push({ element: heading, ids });
    return dataStatedId ? String(dataStatedId) : ownId(text);
  }

  function noteTabs(group: Element, headingId: string): void {
    if (!rules.namesTabs) return;
    tabGroups++;
    for (const [index, tab] of elementsIn(group).entries()) {
      const [label] = elementsIn(tab);
      if (!label) continue;
      const slug = GITHUB_IDS.slug(textOf(label).trim());
      spellings.push({ element: label, ids: [`__tabbed_${tabGroups}_${index + 1}`, slug, `${headingId}-${slug}`] });
    }
  }

  function addOtherSpellings(outline: Outline): void {
    if (spellings.length === 0) return;
    const taken = new Set(["", ...outline.anchors]);
    for (const { element, ids } of spellings) {
      for (const id of ids) {
        if (!taken.has(id)) element.children.unshift(anchorElement(outline.anchor(id)));
        taken.add(id);
      }
    }
  }

  return {
    name,
    nameTerm: (term) => (rules.namesTerms ? ownId(textOf(term)) : undefined),
    noteTabs,
    addOtherSpellings,
  };
}
