// Indexes Python.
import { Language, type Node, Parser, type TreeCursor } from "web-tree-sitter";
import type { CodeSymbol, Module } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";
import { addUse, type Body, CannotIndex, ModuleBuilder } from "./module-builder.js";

const DOTTED = /^[\p{ID_Continue}.]+$/u;
const CONSTANT_NAME = /^[A-Z_\d]+$/;
/** Nodes whose names are all bindings. */
const BINDERS = new Set(["parameters", "lambda_parameters", "as_pattern_target", "case_pattern"]);
/** Nodes with one field that binds. */
const BINDING_FIELDS: Readonly<Record<string, string | undefined>> = {
  assignment: "left",
  augmented_assignment: "left",
  for_statement: "left",
  for_in_clause: "left",
  named_expression: "name",
  function_definition: "name",
  class_definition: "name",
};
/** Nodes that hold no names. */
const LEAVES = new Set(["comment", "string_content", "integer"]);

let parser: Promise<Parser> | undefined;

async function openParser(grammar: Uint8Array): Promise<Parser> {
  await Parser.init();
  return new Parser().setLanguage(await Language.load(grammar));
}

const TOP_LEVEL = "";

/** What a node lies in. */
interface Surroundings {
  readonly body: Body;
  /** Set where a definition makes a symbol: `TOP_LEVEL`, or a class's name and a dot. */
  readonly prefix?: string;
  /** Whether a name here is being bound, as on the left of `=`. */
  readonly binds?: boolean;
  readonly called?: boolean;
}

const nameOf = (node: Node | null | undefined): string => node?.text.replace(/[\s\\]/g, "") ?? "";
const lineOf = ({ startPosition }: Node | TreeCursor): number => startPosition.row + 1;

/** What the children of a node lie in, unless the node makes a symbol. */
function surroundingsWithin(type: string, outer: Surroundings): Surroundings {
  const { body, prefix, binds } = outer;
  if (type === "lambda" || type === "for_in_clause") return { body };
  // `a.b = 1` and `a[b] = 1` bind no name.
  if (binds && type !== "attribute" && type !== "subscript") return outer;
  return { body, prefix, binds: BINDERS.has(type) };
}

class PythonReader {
  constructor(
    private readonly module: ModuleBuilder,
    private readonly text: string,
    private readonly cursor: TreeCursor,
  ) {}

  /** Reads the node at the cursor and all below it, and leaves the cursor where it was. */
  visit(outer: Surroundings): void {
    const { cursor } = this;
    if (!cursor.nodeIsNamed) return;
    const type = cursor.nodeType;
    if (LEAVES.has(type)) return;
    if (type === "import_statement" || type === "import_from_statement") {
      this.readImport(cursor.currentNode, outer);
      return;
    }
    if (type === "identifier" || type === "attribute") {
      const name = this.text.slice(cursor.startIndex, cursor.endIndex);
      if (type === "identifier" && outer.binds) {
        this.bind(name, outer);
        return;
      }
      if (DOTTED.test(name)) {
        addUse(outer.body, name, outer.called ?? false);
        return;
      }
    }
    const makesSymbol = (type === "class_definition" || type === "function_definition") && outer.prefix !== undefined;
    const inner = makesSymbol ? this.define(type, outer) : surroundingsWithin(type, outer);
    this.visitChildren(type, inner, makesSymbol);
  }

  private visitChildren(type: string, inner: Surroundings, makesSymbol: boolean): void {
    const { cursor } = this;
    if (!cursor.gotoFirstChild()) return;
    const skipsName = makesSymbol || type === "keyword_argument";
    do {
      const field = cursor.currentFieldName;
      if (field === "attribute" || (field === "name" && skipsName)) continue;
      if (field && field === BINDING_FIELDS[type]) this.visit({ ...inner, binds: true });
      else if (field === "function") this.visit({ ...inner, called: true });
      else if (field === "value" || field === "type") this.visit({ ...inner, binds: false });
      else this.visit(inner);
    } while (cursor.gotoNextSibling());
    cursor.gotoParent();
  }

  private bind(name: string, { body, prefix }: Surroundings): void {
    if (prefix === TOP_LEVEL)
      this.declare(name, CONSTANT_NAME.test(name) ? "constant" : "variable", lineOf(this.cursor));
    else body.locals.add(name);
  }

  /** Makes a symbol of the class or function at the cursor, and gives what its children lie in. */
  private define(type: string, { body, prefix }: Surroundings): Surroundings {
    const ownName = nameOf(this.cursor.currentNode.childForFieldName("name"));
    const name = prefix + ownName;
    const isClass = type === "class_definition";
    const isMember = prefix !== TOP_LEVEL;
    const kindOfFunction = isMember ? "method" : "function";
    this.declare(name, isClass ? "class" : kindOfFunction, lineOf(this.cursor));
    if (isMember) {
      addUse(body, name, false);
      body.locals.add(ownName);
    }
    return { body: this.module.addBody(name), prefix: isClass ? `${name}.` : undefined };
  }

  /** A name that is bound twice could be either thing when it is called, so it counts as a variable. */
  private declare(name: string, kind: CodeSymbol["kind"], line: number): void {
    const { symbols, bindings } = this.module;
    const earlier = symbols.get(name);
    const isBoundTwice = (earlier !== undefined && kind !== "method") || bindings.has(name);
    bindings.delete(name);
    symbols.set(name, { name, kind: isBoundTwice ? "variable" : kind, line: earlier?.line ?? line });
  }

  private readImport(node: Node, { body, prefix }: Surroundings): void {
    const { module } = this;
    const from = nameOf(node.childForFieldName("module_name"));
    if (node.children.some((child) => child?.type === "wildcard_import")) {
      module.addImport(from);
      module.stars.push(from);
    }
    for (const item of node.childrenForFieldName("name")) {
      const name = nameOf(item?.childForFieldName("name") ?? item);
      const alias = nameOf(item?.childForFieldName("alias"));
      const imported = from ? { specifier: from, name } : { specifier: name };
      module.addImport(imported.specifier, imported.name);

      // `import a.b` binds `a`, and to the module `a`.
      const local = alias || (name.split(".")[0] ?? "");
      const binding = from || alias ? imported : { specifier: local };
      const earlier = module.bindings.get(local);
      const differs = earlier !== undefined && JSON.stringify(earlier) !== JSON.stringify(binding);
      const isBoundTwice = module.symbols.has(local) || differs;
      if (prefix === TOP_LEVEL && !isBoundTwice) {
        module.bindings.set(local, binding);
        continue;
      }
      // What the name stands for is not certain, so the body depends on all that it may stand for.
      if (prefix === TOP_LEVEL) this.declare(local, "variable", lineOf(node));
      body.locals.add(local);
      module.useWhole(body, imported.specifier, imported.name);
      if (prefix === TOP_LEVEL && earlier) module.useWhole(body, earlier.specifier, earlier.name);
    }
  }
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
  if (!tree) throw new CannotIndex("It does not parse.");
  const cursor = tree.walk();
  try {
    if (tree.rootNode.hasError)
      throw new CannotIndex(`It does not parse at line ${lineOf(firstError(tree.rootNode))}.`);
    const module = new ModuleBuilder();
    new PythonReader(module, text, cursor).visit({ body: module.addBody(""), prefix: TOP_LEVEL });
    return module.finish(path, lines);
  } finally {
    cursor.delete();
    tree.delete();
  }
}
