// What stands for an icon such as `:material-check:`. We carry no icon set, so one that says nothing by itself is left out.

const ICON = /^(?:material|octicons|simple|lucide|fontawesome-(?:solid|regular|brands))-(.+?)(?:-\d\d)?$/;

/** The icons whose meaning a table or a link may rest on. */
const ICON_SIGNS: readonly (readonly [RegExp, string])[] = [
  [/^check(?:-|$)/, "✓"],
  [/^(?:close|x|xmark)(?:-|$)/, "✗"],
  [/^(?:arrow|chevron)-right/, "→"],
  [/^(?:arrow|chevron)-left/, "←"],
  [/^heart/, "♥"],
  [/^star(?:-|$)/, "★"],
];

/** Undefined if the name is no icon's. */
export function iconSign(name: string, standsAlone: boolean): string | undefined {
  const icon = ICON.exec(name)?.[1];
  if (!icon) return undefined;
  const sign = ICON_SIGNS.find(([pattern]) => pattern.test(icon))?.[1];
  // Alone in a link or a cell, its name is all that the reader has.
  return sign ?? (standsAlone ? icon.replaceAll("-", " ") : "");
}
