// Reads the word without quotes that a name is given, unless it is a variable or the next word of a sentence.

import type { Span } from "../span.js";
import {
  type FileSyntax,
  GAP,
  LOOKED_AT,
  MARKED_COLON,
  matchAt,
  type Name,
  NEXT_ARGUMENT,
  NEXT_FIELD,
  skip,
  sticky,
} from "./reading.js";
import { isSecretValue, looksGenerated, looksLikeReference, looksRandom } from "./values.js";

/** The border in Markdown's `| password | … |`. */
const NEXT_CELL = String.raw`${GAP}\| (?=\S{1,${LOOKED_AT}} ${GAP}\|)`;
const BARE_JOINT = sticky(String.raw`${MARKED_COLON}|${NEXT_CELL}|["']?${GAP}(?::=|\?=|=(?![=>~])|:(?=[ \t]))${GAP}`);
/** Settings have no `==`, `=>` or `=~`, so a value may start with such a sign. */
const SETTING_JOINT = sticky(String.raw`${GAP}=(?=[=>~]\S)`);
const BARE_NEXT_FIELD = sticky(NEXT_FIELD);
const AFTER_OPTION = sticky(String.raw`[ \t]${GAP}(?!-)|${NEXT_ARGUMENT}`);
/** A value that has the rest of its line may hold any punctuation. One within a line ends at the first separator. */
const LAST_WORD = sticky(String.raw`[^\s"'\x60]\S{0,${LOOKED_AT}}(?=[ \t]${GAP}#|${GAP}(?:\r?\n|$))`);
const INNER_WORD = sticky(String.raw`[^\s"'\x60\\,;&<>)\]}]{1,${LOOKED_AT}}`);
const REST_OF_WORD = /[^\s"'`\\,;&<>)\]}]*/y;
/** Before a name that starts its line: indentation, a list mark, a comment mark, `export`, `spring.datasource.`. */
const LINE_START = /^[ \t]{0,80}(?:[-#] ?|export |ENV |ARG |set )?["']?[\w./:@-]{0,120}$/;
/** A call, an index, a collection, a YAML tag or anchor, or the end of a statement. */
const EXPRESSION = /^[\w.:$?!-]*[([<]|^[[{]|^[!&*]{1,2}[A-Za-z_.-]+$|[,;{(]$/;
const OPERANDS = String.raw`[\w.,:=$"'/()[\]<>-]*`;
const BRACKETED = String.raw`\(${OPERANDS}\)|\[${OPERANDS}\]|\{${OPERANDS}\}|<${OPERANDS}>`;
/** The same, told more strictly, for a word that has its line: `read(a)`, `[a]`, `read(a,`, `a;` or `!vault`. */
const WHOLE_EXPRESSION = new RegExp(
  [
    String.raw`^(?:[A-Za-z_$][\w.:$?-]*)?(?:${BRACKETED})[,;]?$`,
    String.raw`^[\w.:$]*(?:[([{][\w."']*)?[,;{([]$`,
    "^[!&*]{1,2}[A-Za-z_.-]+$",
  ].join("|"),
);

const isUpperCase = (word: string): boolean => !/[a-z]/.test(word);

function isInStringOrComment(lead: string): boolean {
  const quotes = lead.match(/["'`]/g) ?? [];
  return quotes.length % 2 === 1 || /\/\/|#|^\s*\/?\*/.test(lead);
}

/** Whether a word without quotes is a literal, rather than a variable or the next word of a sentence. */
function isBareLiteral(name: Name, joint: string, value: string, ownsLine: boolean, syntax: FileSyntax): boolean {
  const mayHoldPunctuation = ownsLine && (syntax === "settings" || looksRandom(value));
  const expression = mayHoldPunctuation ? WHOLE_EXPRESSION : EXPRESSION;
  if (expression.test(value)) return false;
  if (syntax === "code" && !isInStringOrComment(name.lead)) return looksGenerated(value) && !value.includes(".");
  if (syntax === "settings" && ownsLine) return true;
  if (looksRandom(value)) return true;
  if (looksLikeReference(value)) return false;
  if (ownsLine && syntax !== "code") return true;
  // `PASSWORD=word command`, `--password=word`, `?password=word` and `Server=db;Password=word`
  return joint === "=" && (isUpperCase(name.word) || /(?:--|[?&;])$/.test(name.lead));
}

export function bareValue(text: string, name: Name, syntax: FileSyntax): Span | undefined {
  const afterField = skip(BARE_NEXT_FIELD, text, name.end);
  const afterOption = /(?:^ENV |--)$/.test(name.lead) ? skip(AFTER_OPTION, text, name.end) : undefined;
  const afterSetting = syntax === "settings" ? skip(SETTING_JOINT, text, name.end) : undefined;
  const start = afterField ?? afterSetting ?? skip(BARE_JOINT, text, name.end) ?? afterOption;
  if (start === undefined) return undefined;
  // A sentence may start with an option, as in "--password sets it".
  const mayBeProse = start === afterOption && name.lead.endsWith("--");
  const startsLine = afterField !== undefined || (LINE_START.test(name.lead) && !mayBeProse);
  const lastWord = startsLine && syntax !== "code" ? matchAt(LAST_WORD, text, start) : undefined;
  const word = lastWord ?? matchAt(INNER_WORD, text, start);
  if (!word) return undefined;
  const [value] = word;
  const ownsLine = lastWord !== undefined;
  const joint = text.slice(name.end, start);
  if (!isBareLiteral(name, joint, value, ownsLine, syntax)) return undefined;
  // In a variable such as `GITHUB_TOKEN=word`, or in a setting, a token is a credential and not a parser's.
  // A number is a limit, though, as in `MAX_TOKEN=900`.
  const isSetting = (isUpperCase(name.word) && joint === "=") || (syntax === "settings" && ownsLine);
  const isCredential = isSetting && name.kind === "likely" && /token$/i.test(name.word) && /[a-z]/i.test(value);
  if (!isSecretValue(name.word, isCredential ? "secret" : name.kind, value)) return undefined;
  return { start, end: skip(REST_OF_WORD, text, start + value.length) ?? start };
}
