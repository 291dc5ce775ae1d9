// The clusters of a picture as a table, which has room for every name and every link.
import type { Mark, Scene } from "../../../src/graph/scene.js";
import { element } from "../elements.js";

const HEADINGS = ["Cluster", "Size", "Refers to"];

/** Such as "Guides (12), Rules (3)". */
function referredTo({ marks, links }: Scene, mark: number): string {
  const outgoing = links.filter(({ from }) => from === mark).sort((first, second) => second.count - first.count);
  return outgoing.map(({ to, count }) => `${marks[to]?.title} (${count})`).join(", ");
}

export function createClusterTable(hrefOf: (mark: Mark) => string, onChoose: (mark: Mark) => void) {
  const head = element("thead", {}, element("tr", {}, ...HEADINGS.map((heading) => element("th", {}, heading))));
  const body = element("tbody", {});
  const root = element("table", { class: "listing graph-clusters" }, head, body);

  function row(scene: Scene, mark: Mark, index: number): HTMLElement {
    const link = element("a", { href: hrefOf(mark) }, mark.title);
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      onChoose(mark);
    });
    const cells = [link, mark.detail, referredTo(scene, index)];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  }

  function show(scene: Scene): void {
    const marks = scene.clustered ? scene.marks : [];
    root.hidden = marks.length === 0;
    body.replaceChildren(...marks.map((mark, index) => row(scene, mark, index)));
  }

  return { root, show };
}
