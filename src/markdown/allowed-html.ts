// The HTML that authors may write. screened-html.ts deals with any other tag.

import type { Schema } from "hast-util-sanitize";
import { COMPONENT_CLASSES } from "./components/allowed.js";

const TAGS = new Set(
  `a abbr audio b bdo blockquote br caption center cite code col colgroup dd del details dfn div dl dt em figcaption figure h1 h2 h3 h4 h5 h6
  hr i img ins kbd li mark ol p picture pre q rp rt ruby s samp section small source span strike strong sub summary sup
  table tbody td tfoot th thead tr tt u ul var video wbr`.split(/\s+/),
);

export const isAllowedTag = (name: string): boolean => TAGS.has(name.toLowerCase());

const WIDGET_CLASSES = [
  /^alert(?:-\w+)?$/,
  "tab-group",
  "tab",
  "tab-label",
  "code-block",
  "code-title",
  "caption",
  "grid-cards",
];

const CELL_ATTRIBUTES = ["colSpan", "rowSpan", "width", "height", "vAlign", "noWrap"];

// URLs and ids are checked where links are collected, for Markdown and HTML alike. `input` is a task list's box.
export const SANITIZE_SCHEMA: Schema = {
  tagNames: [...TAGS, "input"],
  attributes: {
    "*": [
      "id",
      "title",
      "align",
      "lang",
      "dir",
      "dataStatedId",
      "dataBraces",
      ["className", ...WIDGET_CLASSES, ...COMPONENT_CLASSES],
    ],
    a: ["href", "name", "dataWiki", "dataFootnoteRef", "dataFootnoteBackref", "ariaLabel"],
    img: ["src", "srcSet", "alt", "width", "height", "hSpace", "vSpace"],
    video: ["src", "poster", "width", "height"],
    audio: ["src"],
    source: ["src", "srcSet", "media", "width", "height"],
    code: ["dataMarks", ["className", /^language-./]],
    details: ["open"],
    input: ["checked"],
    ol: ["start", "type", "reversed", ["className", "contains-task-list"]],
    ul: [["className", "contains-task-list"]],
    li: ["value", ["className", "task-list-item"]],
    section: ["dataFootnotes", ["className", "footnotes"]],
    h2: [["className", "sr-only"]],
    br: ["clear"],
    table: ["width"],
    colgroup: ["span", "width"],
    col: ["span", "width"],
    thead: ["vAlign"],
    tbody: ["vAlign"],
    tr: ["vAlign"],
    td: CELL_ATTRIBUTES,
    th: [...CELL_ATTRIBUTES, "scope"],
  },
  required: { input: { type: "checkbox", disabled: true } },
  protocols: {},
  clobber: [],
  ancestors: {},
  strip: [],
};
