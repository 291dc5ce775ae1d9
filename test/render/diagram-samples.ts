// A diagram of each type that Mermaid draws, and diagrams whose authors chose colours. A semicolon and a space end a line.
const lines = (samples) =>
  Object.fromEntries(Object.entries(samples).map(([name, text]) => [name, String(text).replaceAll("; ", "\n")]));

const TWELVE = [..."abcdefghijkl"];
const each = (write, count = 12) => TWELVE.slice(0, count).map(write).join("; ");

export const EVERY_TYPE = lines({
  flowchart: "flowchart LR; subgraph Kitchen; A[Knead] -- rest --> B{Risen?}; end; B --> C[(Oven)]; C --> D((Loaf))",
  elk: "flowchart-elk LR; A[Knead] -- rest --> B([Bake])",
  swimlane: "swimlane-beta LR; subgraph Baker; A[Knead]; end; subgraph Shop; B[Sell]; end; A -- carry --> B",
  agentflow: 'agentflow-beta LR; flow baker["Baker"]; a["Knead"] --> b["Bake"]; end',
  sequence:
    "sequenceDiagram; autonumber; actor A as Guest; box Bakery; participant B as Baker; participant C as Oven; end; " +
    "A->>+B: Order; loop Daily; B->>C: Heat; end; Note over B,C: Hot; alt Ready; B-->>-A: Loaf; else Late; B->>A: Sorry; end",
  zenuml: "zenuml; title Order; Guest->Baker: Ask; Baker.bake() {; if (hot) {; return loaf; }; }",
  class:
    'classDiagram; namespace Shop {; class Loaf {; <<food>>; +int grams; +slice(); }; }; Loaf "1" <|-- "many" Rye : kind; note for Rye "Sour"',
  state:
    "stateDiagram-v2; direction LR; [*] --> Dough; state Oven {; Warm --> Hot : wait; }; Dough --> Oven; note right of Dough : Soft",
  er: 'erDiagram; direction LR; BAKER ||--o{ LOAF : bakes; LOAF {; int id PK "Key"; string grain; int grams; }',
  requirement:
    "requirementDiagram; direction LR; requirement crust {; id: 1; text: Crisp; risk: high; verifymethod: test; }; element oven {; type: tool; }; oven - satisfies -> crust",
  usecase: 'usecase-beta; direction LR; actor Guest; systemBoundary Shop; Buy("Buy bread"); end; Guest --> Buy',
  c4: 'C4Context; title Bakery; Person(a, "Guest", "Hungry"); System_Ext(m, "Mill", "Flour"); Boundary(x, "Town") {; SystemDb(b, "Shop", "Sells"); }; Rel(a, b, "Buys", "Cash")',
  c4beta: 'c4-beta context; person a "Guest" "Hungry"; softwareSystem b "Shop" "Sells"; a --> b : "Buys" "Cash"',
  architecture:
    "architecture-beta; group g(cloud)[Shop]; service a(database)[Stock] in g; service b(server)[Till] in g; a:R -- L:b",
  block: 'block-beta; columns 3; a["Flour"] space b(("Dough")); a -- "mix" --> b',
  mindmap: `mindmap;  root((Bread)); ${each((name) => `  Grain ${name}`)};     Seed`,
  timeline: `timeline; title Years; ${each((name, at) => `section Age ${name}; ${2000 + at} : Oven`, 4)}`,
  journey: "journey; title Morning; section Home; Wake: 2: Me; section Shop; Queue: 3: Me, Dog; Eat: 5: Me",
  kanban:
    "kanban;  todo[To bake];   a[Rye]@{ ticket: B-1, assigned: 'Ann', priority: 'High' };  done[Sold];   b[Spelt]",
  gantt:
    "gantt; title Plan; dateFormat YYYY-MM-DD; excludes weekends; section Build; Walls :done, a, 2020-01-01, 9d; Oven :active, b, after a, 8d; " +
    "section Open; Permit :crit, c, after a, 6d; A long first day :d, after b, 1d; Stock :e, after a, 9d; Party :milestone, after d, 0d",
  git: `gitGraph; commit id: "first" tag: "v1"; ${each((name) => `branch try-${name}; commit id: "${name}1"`, 7)}; checkout main; merge try-a`,
  pie: `pie showData; title Sales; ${each((name) => `"Loaf ${name}": 5`)}`,
  quadrant:
    "quadrantChart; title Loaves; x-axis Cheap --> Dear; y-axis Dull --> Good; quadrant-1 Treat; quadrant-2 Daily; quadrant-3 Feed; quadrant-4 Drop; Rye: [0.3, 0.6]",
  xychart: 'xychart-beta; title "Sales"; x-axis [Mon, Tue]; y-axis "Loaves" 0 --> 9; bar [4, 8]; line [3, 7]',
  sankey: "sankey-beta; Flour,Bread,8; Flour,Cake,3; Bread,Sold,8",
  radar:
    'radar-beta; title Taste; axis a["Sour"], b["Sweet"], c["Salt"]; curve r["Rye"]{3, 1, 2}; curve s["Spelt"]{1, 3, 2}',
  treemap: 'treemap-beta; "Bread";   "Rye": 8;   "Spelt": 5; "Cake";   "Plum": 6',
  venn: 'venn-beta; title Shelf; set A["Sweet"]; set B["Baked"]; union A,B["Cake"]',
  packet: 'packet-beta; title Order; 0-15: "Loaf"; 16-31: "Count"',
  treeView: 'treeView-beta;   "shop";     "rye.txt"',
  ishikawa: "ishikawa-beta;   Flat loaf;   Yeast;     Old;   Oven;     Cold",
  wardley:
    "wardley-beta; title Shop; anchor Guest [0.9, 0.6]; component Oven [0.5, 0.4]; Guest -> Oven; evolve Oven 0.8",
  cynefin: 'cynefin-beta; title Work; complex; "New loaf"; clear; "Sweep"; complex --> clear : "Learn"',
  eventmodeling: "eventmodeling; tf 01 ui Till; tf 02 cmd Sell; tf 03 evt Sold; tf 04 rmo Stock",
  railroad: 'railroad-beta\nloaf = sequence(terminal("rye"), nonterminal("seed"));',
  ebnf: 'railroad-ebnf-beta\nloaf = "rye" | seed;',
  abnf: 'railroad-abnf-beta\nloaf = "rye" / seed;',
  peg: 'railroad-peg-beta\nloaf <- "rye" / seed;',
  json: 'json; {"loaf": "rye", "grams": 500, "sold": true, "seeds": ["flax", null]}',
  yaml: "yaml; loaf: rye; seeds:;   - flax",
  info: "info",
});

const PAIR = "flowchart LR; subgraph Shop; A[Knead] -- rest --> B[Bake]; end";

export const AUTHORS_COLOURS = lines({
  fills: `${PAIR}; B --> C{Sell} --> D([Eat]); style A fill:#ffd; style B fill:#123; classDef grey fill:grey; class C grey; style D fill:#f008`,
  inks: `${PAIR}; B --> C --> D; style A color:#222; style B color:white; style C fill:#fc0,color:#fff; style D fill:#003,color:#ff0`,
  group: `${PAIR}; style Shop fill:#e1f5fe; style A fill:none; linkStyle 0 stroke:#000,color:red`,
  bands:
    "sequenceDiagram; box Aqua Shop; participant A; end; rect rgb(200, 220, 255); A->>B: Pale; end; " +
    "rect rgb(20, 30, 60); B->>A: Deep; end; rect rgba(255, 0, 0, 0.2); A->>B: Thin; end",
  classes: "classDiagram; class Loaf {; +int grams; }; style Loaf fill:#ffd",
  states: "stateDiagram-v2; direction LR; classDef cold fill:navy; Dough --> Loaf; class Dough cold",
  faded: `${PAIR}; style A fill:#000,opacity:30%; style B fill:currentColor,font-size:0.9em`,
  nested:
    'flowchart LR; A --> B; mermaid B["Inner"] {;   flowchart LR;   C --> D;   style D fill:#ffd; }; style B fill:#234',
  darkTheme: `%%{init: {"theme": "dark"}}%%; sequenceDiagram; A->>B: Order`,
  forestTheme: `---; config:;   theme: forest; ---; ${PAIR}`,
  baseTheme: `%%{init: {"theme": "base", "themeVariables": {"primaryColor": "#602", "primaryTextColor": "#fff"}}}%%; ${PAIR}`,
  variables: `%%{init: {"themeVariables": {"pie1": "#000", "pie2": "#ffe"}}}%%; pie; "Rye": 1; "Spelt": 1`,
  sketch: `---; config:;   look: handDrawn; ---; ${PAIR}; style A fill:#ffd`,
  neo: `---; config:;   theme: neo-dark;   look: neo; ---; ${PAIR}`,
});
