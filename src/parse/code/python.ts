// Indexes Python.
import { Language, type Node, Parser, type TreeCursor } from "web-tree-sitter";
import type { CodeSymbol, Module } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";
import { type Frame, ModuleBuilder, Unparsed, use } from "./module-builder.js";

const DOTTED = /^[\p{ID_Continue}.]+$/u;
/** Nodes whose names are all bindings, and nodes with one field that binds. */
const BINDERS = new Set(["parameters", "lambda_parameters", "as_pattern_target", "case_pattern"]);
const BINDING_FIELDS: Readonly<Record<string, string | undefined>> = {
  assignment: "left",
  augmented_assignment: "left",
  for_statement: "left",
  for_in_clause: "left",
  named_expression: "name",
  function_definition: "name",
  class_definition: "name",
};
const LEAVES = new Set(["comment", "string_content", "integer"]);

let parser: Promise<Parser> | undefined;

async function openParser(grammar: Uint8Array): Promise<Parser> {
  await Parser.init();
  return new Parser().setLanguage(await Language.load(grammar));
}

interface Place {
  readonly frame: Frame;
  /** Where a definition makes a symbol: empty at the top level, or a class's name and a dot. */
  readonly prefix?: string;
  readonly binds?: boolean;
  readonly called?: boolean;
}

function reader(module: ModuleBuilder, text: string, cursor: TreeCursor): (place: Place) => void {
  const nameOf = (node: Node | null | undefined): string => node?.text.replace(/[\s\\]/g, "") ?? "";
  /** A name that is bound twice could be either thing when it is called. */
  function declare(name: string, kind: CodeSymbol["kind"], line: number): void {
    const earlier = module.symbols.get(name);
    const isTwice = (earlier && kind !== "method") || module.bindings.delete(name);
    module.symbols.set(name, { name, kind: isTwice ? "variable" : kind, line: earlier?.line ?? line });
  }

  function readImport(node: Node, { frame, prefix }: Place): void {
    const from = nameOf(node.childForFieldName("module_name"));
    if (node.children.some((child) => child?.type === "wildcard_import")) {
      module.addImport(from);
      module.stars.push(from);
    }
    for (const item of node.childrenForFieldName("name")) {
      const [name, alias] = [nameOf(item?.childForFieldName("name") ?? item), nameOf(item?.childForFieldName("alias"))];
      const local = alias || (name.split(".")[0] ?? "");
      const binding = from ? { specifier: from, name } : { specifier: alias ? name : local };
      const earlier = module.bindings.get(local);
      const isTwice = module.symbols.has(local) || (earlier && JSON.stringify(earlier) !== JSON.stringify(binding));
      module.addImport(from || name, from ? name : undefined);
      if (prefix === "" && !isTwice) module.bindings.set(local, binding);
      else {
        if (prefix === "") declare(local, "variable", node.startPosition.row + 1);
        frame.locals.add(local);
        module.useWhole(frame, from || name, from ? name : undefined);
        if (prefix === "" && earlier) module.useWhole(frame, earlier.specifier, earlier.name);
      }
    }
  }

  function visit(place: Place): void {
    if (!cursor.nodeIsNamed) return;
    const type = cursor.nodeType;
    const { frame, prefix, binds } = place;
    if (type === "identifier" || type === "attribute") {
      const name = text.slice(cursor.startIndex, cursor.endIndex);
      if (type === "identifier" && binds) {
        if (prefix === "")
          declare(name, /^[A-Z_\d]+$/.test(name) ? "constant" : "variable", cursor.startPosition.row + 1);
        else frame.locals.add(name);
        return;
      }
      if (DOTTED.test(name)) {
        use(frame, name, place.called ?? false);
        return;
      }
    } else if (type === "import_statement" || type === "import_from_statement") {
      readImport(cursor.currentNode, place);
      return;
    } else if (LEAVES.has(type)) return;

    let inner: Place =
      binds && type !== "attribute" && type !== "subscript" ? place : { frame, prefix, binds: BINDERS.has(type) };
    const isClass = type === "class_definition";
    const makesSymbol = (isClass || type === "function_definition") && prefix !== undefined;
    if (makesSymbol) {
      const name = prefix + nameOf(cursor.currentNode.childForFieldName("name"));
      declare(name, isClass ? "class" : prefix ? "method" : "function", cursor.startPosition.row + 1);
      if (prefix) use(frame, name, false);
      if (prefix) frame.locals.add(name.slice(prefix.length));
      inner = { frame: module.frame(name), prefix: isClass ? `${name}.` : undefined };
    } else if (type === "lambda" || type === "for_in_clause") inner = { frame };
    if (!cursor.gotoFirstChild()) return;
    do {
      const field = cursor.currentFieldName;
      if (!field) visit(inner);
      else if (field === "attribute" || (field === "name" && (makesSymbol || type === "keyword_argument"))) continue;
      else if (field === BINDING_FIELDS[type]) visit({ ...inner, binds: true });
      else if (field === "function") visit({ ...inner, called: true });
      else visit(field === "value" || field === "type" ? { ...inner, binds: false } : inner);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }
  return visit;
}

function firstError(node: Node): Node {
  const child = node.children.find((one) => one?.hasError);
  return child && !node.isError ? firstError(child) : node;
}

export async function indexPython(
  path: RepoPath,
  text: string,
  lines: number,
  readGrammar: () => Uint8Array,
): Promise<Module> {
  parser ??= openParser(readGrammar());
  const tree = (await parser).parse(text);
  if (!tree) throw new Unparsed("It does not parse.");
  const cursor = tree.walk();
  try {
    if (tree.rootNode.hasError)
      throw new Unparsed(`It does not parse at line ${firstError(tree.rootNode).startPosition.row + 1}.`);
    const module = new ModuleBuilder();
    reader(module, text, cursor)({ frame: module.frame(""), prefix: "" });
    return module.finish(path, lines);
  } finally {
    cursor.delete();
    tree.delete();
  }
}
