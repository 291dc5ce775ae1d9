// remark-gfm finds some bare URLs after parsing, and drops the positions of the text that it splits around them.
// Maths and wiki links in that text need them.
import type { Parents, Root, RootContent, Text } from "mdast";

/** Gives the pieces of `whole` their offsets. Lines and columns stay those of the whole. */
function placePieces(pieces: readonly RootContent[], whole: Text, source: string): void {
  if (!whole.position) return;
  const { start, end } = whole.position;
  const base = start.offset ?? 0;
  const written = source.slice(base, end.offset);
  let from = 0;
  for (const [index, piece] of pieces.entries()) {
    const next = pieces[index + 1];
    let to = written.length;
    if (piece.type !== "text") to = from + wordsOf(piece).length;
    // Escapes and indentation only ever make the source longer than the value.
    else if (next?.type === "text") to = from + piece.value.length;
    else if (next) to = written.indexOf(wordsOf(next), from + piece.value.length);
    if (to < 0) return;
    piece.position = { start: { ...start, offset: base + from }, end: { ...end, offset: base + to } };
    from = to;
  }
}

function wordsOf(link: RootContent): string {
  return link.type === "link" && link.children[0]?.type === "text" ? link.children[0].value : "";
}

/** `remember` must see the tree before remark-gfm does, and `restore` after. */
export function keepingPositions(): { remember(root: Root): void; restore(root: Root, source: string): Root } {
  /** For each tree, the children that each of its nodes had. */
  const before = new WeakMap<Root, Map<Parents, RootContent[]>>();

  function remember(root: Root): void {
    const families = new Map<Parents, RootContent[]>([[root, [...root.children]]]);
    for (const children of families.values()) {
      for (const child of children) if ("children" in child) families.set(child, [...child.children]);
    }
    before.set(root, families);
  }

  function restore(root: Root, source: string): Root {
    for (const [{ children }, originals] of before.get(root) ?? []) {
      let at = 0;
      for (const original of originals) {
        const first = at;
        at++;
        if (children[first] === original || original.type !== "text") continue;
        // The pieces that replaced it are those that follow with no position.
        while (at < children.length && !children[at]?.position) at++;
        placePieces(children.slice(first, at), original, source);
      }
    }
    return root;
  }

  return { remember, restore };
}
