// Numbers the equations of a page, and writes each `\ref` and `\eqref`. Temml leaves both to the browser.
import { escapeHtml } from "../model/html.js";

/** The start of a row that has a `\label`, the place for an automatic number, or what a `\tag` says. */
const LABEL_OR_NUMBER = /<mtr id="([\w-]+)"|<span class="tml-eqn"[^>]*><\/span>|tml-tag"[^>]*>(.*?)<\/mtd>/gs;
const REFERENCE = /<a href='#([\w-]*)' class="tml-ref( tml-eqref)?"[^>]*><\/a>/g;

/** The words of a `\tag`, without the brackets around them. */
const numberIn = (tag: string): string => tag.replace(/<[^>]*>/g, "").replace(/^\((.*)\)$/, "$1");

/** Its `value` is the HTML of one formula. */
interface Formula {
  value: string;
}

/** Writes the automatic numbers, and gives the number of each label. */
function writeNumbers(formulas: readonly Formula[], idPrefix: string): Map<string, string> {
  const numbers = new Map<string, string>();
  let count = 0;
  for (const formula of formulas) {
    let label: string | undefined;
    formula.value = formula.value.replace(LABEL_OR_NUMBER, (whole, rowLabel?: string, tag?: string) => {
      if (rowLabel) {
        label = rowLabel;
        return `<mtr id="${idPrefix}${label}"`;
      }
      if (tag === undefined) count++;
      const number = tag === undefined ? String(count) : numberIn(tag);
      if (label && !numbers.has(label)) numbers.set(label, number);
      label = undefined;
      return tag === undefined ? `(${number})` : whole;
    });
  }
  return numbers;
}

/** Changes the formulas, which are in the order of the page. A label that no equation has shows as itself. */
export function numberEquations(formulas: readonly Formula[], anchorPrefix: string): void {
  const idPrefix = escapeHtml(anchorPrefix);
  const numbers = writeNumbers(formulas, idPrefix);
  for (const formula of formulas) {
    // Temml gives a reference that stands alone no `<math>` around it.
    const isInMaths = formula.value.includes("<math");
    formula.value = formula.value.replace(REFERENCE, (_, label: string, hasBrackets?: string) => {
      const number = numbers.get(label);
      const text = number ?? `${label}?`;
      const shown = hasBrackets ? `(${text})` : text;
      const html = number === undefined ? shown : `<a href="#${idPrefix}${label}">${shown}</a>`;
      return isInMaths ? `<mtext>${html}</mtext>` : html;
    });
  }
}
