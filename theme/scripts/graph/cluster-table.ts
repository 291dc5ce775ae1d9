// The clusters of a picture as a table, which has room for every name and every link.
import type { Reference } from "../../../src/graph/clusters/references.js";
import type { Mark } from "../../../src/graph/scene.js";
import { element } from "../elements.js";

const HEADINGS = ["Cluster", "Size", "Refers to"];

export function createClusterTable(hrefOf: (mark: Mark) => string, onChoose: (mark: Mark) => void) {
  const head = element("thead", {}, element("tr", {}, ...HEADINGS.map((heading) => element("th", {}, heading))));
  const body = element("tbody", {});
  const root = element("table", { class: "listing graph-clusters" }, head, body);

  function row(mark: Mark, references: readonly Reference[]): HTMLElement {
    const link = element("a", { href: hrefOf(mark) }, mark.title);
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      onChoose(mark);
    });
    const referredTo = references.map(({ title, count }) => `${title} (${count})`);
    const cells = [link, mark.detail, referredTo.join(", ")];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  }

  function show(marks: readonly Mark[], references: readonly Reference[][] = []): void {
    root.hidden = references.length === 0;
    body.replaceChildren(...references.map((ofMark, index) => row(marks[index] as Mark, ofMark)));
  }

  return { root, show };
}
