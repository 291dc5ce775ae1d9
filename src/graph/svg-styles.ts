// The styles of a standalone graph, which cannot load the theme. A test holds these colours to the theme's tokens.

export const COLOURS = {
  surface: ["#ffffff", "#1b1e23"],
  sunken: ["#f4f2ed", "#22262c"],
  "line-strong": ["#b9b3a7", "#535b67"],
  ink: ["#1e2126", "#e7e5e0"],
  muted: ["#5b6069", "#a3a8b1"],
  warn: ["#7d5200", "#ebc067"],
  good: ["#1a6a3b", "#7bd39b"],
  bad: ["#a8261f", "#ff9d94"],
  "hue-1": ["#0d5f73", "#72c7da"],
  "hue-2": ["#8f4300", "#f0ad72"],
  "hue-3": ["#6340ad", "#c2aaf7"],
  "hue-4": ["#2a6625", "#98d48c"],
  "hue-5": ["#a1275e", "#f69cc3"],
  "hue-6": ["#2450b0", "#9dbcfb"],
} as const;

const TASK_COLOURS = { active: "hue-1", done: "good", blocked: "bad" };

/** Plain colours, since many SVG viewers know neither custom properties nor `light-dark()`. */
function colourRules(scheme: "light" | "dark"): string {
  function colour(name: string): string {
    const [light, dark] = COLOURS[name as keyof typeof COLOURS];
    return scheme === "light" ? light : dark;
  }
  return [
    `text{fill:${colour("ink")}}`,
    `.graph-page{fill:${colour("surface")}}`,
    `.graph-note{fill:${colour("muted")}}`,
    `.graph-halo{stroke:${colour("surface")}}`,
    `.graph-link,.graph-rule{color:${colour("line-strong")}}`,
    `.graph-bridge{color:${colour("warn")}}`,
    `.graph-bubble{fill:${colour("sunken")};stroke:${colour("hue-1")}}`,
    `.task-box rect{fill:${colour("surface")};stroke:${colour("line-strong")}}`,
    `.task-stage{fill:${colour("muted")}}`,
    ...Object.entries(TASK_COLOURS).map(
      ([state, name]) => `.task-${state} rect{stroke:${colour(name)}}.task-${state} .task-stage{fill:${colour(name)}}`,
    ),
    ...[1, 2, 3, 4, 5, 6].map((hue) => `.graph-hue-${hue}{fill:${colour(`hue-${hue}`)}}`),
  ].join("");
}

export const SVG_STYLES = [
  'text{font:12px system-ui,-apple-system,"Segoe UI",sans-serif}',
  ".graph-title{font-size:18px;font-weight:600}",
  ".task-stage{font-size:11px}",
  ".graph-count{font-size:11px;text-anchor:middle}",
  ".graph-halo{stroke-width:4;stroke-linejoin:round;paint-order:stroke}",
  ".graph-link path,.graph-rule{fill:none;stroke:currentColor}",
  ".graph-inferred{stroke-dasharray:4 3}",
  ".graph-link .graph-arrow{fill:currentColor;stroke:none}",
  colourRules("light"),
  `@media(prefers-color-scheme:dark){${colourRules("dark")}}`,
].join("\n");
