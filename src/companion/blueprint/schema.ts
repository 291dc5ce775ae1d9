// What a blueprint may hold: its sections, their other names, the presets that have them and their record shapes.

export const PRESETS = ["frontend", "backend", "fullstack", "api-only", "engine", "tool"] as const;
export type Preset = (typeof PRESETS)[number];
export const DEFAULT_PRESET: Preset = "fullstack";

export interface SectionKind {
  readonly title: string;
  readonly aliases?: readonly string[];
  /** Absent for a section of every preset. */
  readonly presets?: readonly Preset[];
  /** Headings down to this depth each open a card, and those one deeper label its rows. */
  readonly cardDepth?: number;
  /** A record's required keys, each with its other spellings. The first names the record. */
  readonly required?: readonly (readonly string[])[];
}

const WITH_API: Preset[] = ["backend", "fullstack", "api-only"];
const WITH_SCREENS: Preset[] = ["frontend", "fullstack", "engine", "tool"];

/** In the order of the page. */
export const SECTIONS: readonly SectionKind[] = [
  { title: "Metadata" },
  { title: "Overview", aliases: ["description"] },
  { title: "Execution Summary", aliases: ["execution"] },
  { title: "File Inventory", aliases: ["files"] },
  { title: "API Endpoints", aliases: ["api", "api contract"], presets: WITH_API, cardDepth: 2 },
  { title: "WebSocket Messages", aliases: ["websocket", "websocket spec"], presets: WITH_API, cardDepth: 3 },
  { title: "Data Models", aliases: ["models"], cardDepth: 2 },
  { title: "Validation Matrix", aliases: ["validation"], required: [["Field", "field_name"], ["Type"]] },
  {
    title: "State Matrix",
    aliases: ["states"],
    presets: WITH_SCREENS,
    required: [["State", "Name"], ["Trigger"], ["Expected"]],
  },
  {
    title: "Component States",
    aliases: ["ui states", "tool states", "engine states", "canvas states"],
    presets: WITH_SCREENS,
    required: [["State", "Component", "Name"], ["Surface"], ["Expected"]],
  },
  {
    title: "Motion Spec",
    aliases: ["motion"],
    presets: ["frontend", "fullstack"],
    required: [["Element", "Target"], ["Property"], ["Duration"]],
  },
  { title: "Architecture Diagrams", aliases: ["architecture", "flow diagram", "flow diagrams"] },
  {
    title: "Function Log",
    aliases: ["functions"],
    presets: ["backend", "fullstack", "engine", "tool"],
    required: [["Name", "Function"], ["Trigger"]],
  },
  { title: "QA Checklist", aliases: ["qa"] },
  { title: "Risks" },
  { title: "Open Questions" },
  { title: "Decisions" },
  { title: "Notes" },
];

export const sectionsOf = (preset: Preset): SectionKind[] =>
  SECTIONS.filter(({ presets }) => presets?.includes(preset) ?? true);
