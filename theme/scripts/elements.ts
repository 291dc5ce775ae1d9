// Makes and finds elements. Children that are strings become text nodes, never markup.

export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  return fill(document.createElement(name), attributes, children);
}

export function svgElement<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Record<string, string>,
  ...children: Node[]
): SVGElementTagNameMap[Name] {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

export function button(text: string, action: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
  const made = element("button", { type: "button", class: "graph-button", ...attributes }, text);
  made.addEventListener("click", action);
  return made;
}

export const unchecked = (boxes: readonly HTMLInputElement[]): string[] =>
  boxes.filter((box) => !box.checked).map((box) => box.value);

/** The number in that attribute of an event's target, or of the nearest element around it that has one. */
export function indexAt(target: EventTarget | null, attribute: string): number | undefined {
  const holder = (target as Element | null)?.closest(`[${attribute}]`);
  const index = holder?.getAttribute(attribute);
  return index ? Number(index) : undefined;
}

function fill<Made extends Element>(made: Made, attributes: Record<string, string>, children: (Node | string)[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}
