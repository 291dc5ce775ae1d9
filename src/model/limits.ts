// Limits on input, set well above real use. Past one comes a finding or a summary, never a hang.

const MEGABYTE = 1024 * 1024;

export const inMegabytes = (bytes: number): string => `${bytes / MEGABYTE} MB`;

export const LIMITS = {
  sourceBytes: 16 * MEGABYTE,
  embeddedPictureBytes: 8 * MEGABYTE,
  /** A linked file that the site holds a copy of. GitHub takes none that is larger. */
  copiedFileBytes: 100 * MEGABYTE,
  /** How much of such a file is searched for a secret. */
  sampledBytes: 4096,
  nesting: 100,
  /** The marks of emphasis and the line ends in a block that remark reads again. */
  rereadSigns: 3000,
  yamlAliases: 100,
  /** Values in one YAML document once its aliases are expanded. */
  yamlValues: 500_000,
  diagramCharacters: 50_000,
  diagramEdges: 1000,
  codeCharacters: MEGABYTE,
  codeNesting: 2500,
  /** The folders above a page that its breadcrumbs and its sidebar name. */
  shownLevels: 20,
  drawnTasks: 600,
  /** A larger file, or one with more changed lines, is compared by its blob ids. */
  diffBytes: 2 * MEGABYTE,
  diffEdits: 3000,
  /** How much of a diff a report shows. */
  shownFileLines: 1500,
  shownLockfileLines: 200,
  shownDiffCharacters: 200_000,
  shownReportLines: 20_000,
  /** A larger file of evidence is not shown, since all of it would have to be searched for secrets. */
  readEvidenceCharacters: 250_000,
  /** How much of a text file of evidence a report shows, and of all those of one task. */
  shownEvidenceCharacters: 6000,
  shownTaskEvidenceCharacters: 18_000,
  outputTailCharacters: 4000,
  passedTailCharacters: 600,
  runCreatedFiles: 500,
  /** One file of test results or coverage. */
  resultsBytes: 64 * MEGABYTE,
  testTitleCharacters: 300,
  /** How many tests a run's record names in each list. */
  listedTests: 500,
  /** An ignored file or folder that is larger is not copied for the experiment, unless it is node_modules. */
  copiedIgnoredBytes: 256 * MEGABYTE,
  highlightedCharacters: 200_000,
  highlightedLineCharacters: 2000,
} as const;
