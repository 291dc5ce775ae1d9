// Finds the names that a piece of TypeScript or JavaScript binds, uses and calls, and the modules that it loads.
import { type Node, visitorKeys } from "oxc-parser";
import { addUse, type Body, type ModuleBuilder } from "./module-builder.js";

/** What a node's parent does with it, if more than use it. */
type Role = "binds" | "called";

/** The children that bind names. */
const BINDS: Readonly<Record<string, true | undefined>> = { id: true, params: true, param: true };
/** Within a pattern, the children that bind names in turn. */
const PATTERN_PARTS = new Set(["elements", "properties", "value", "argument", "left", "parameter"]);
/** The children that refer to nothing unless they are computed, such as `b` in `a.b`. */
const NAMES_ONLY = new Set(["key", "property", "label", "exported", "closingElement", "meta"]);

/** `a.b.c`, if the node is nothing but such a name. */
function dottedName(node: Node): string | undefined {
  switch (node.type) {
    case "Identifier":
    case "JSXIdentifier":
      return node.name;
    case "MemberExpression":
      return node.computed ? undefined : memberName(node.object, node.property);
    case "JSXMemberExpression":
      return memberName(node.object, node.property);
    case "TSQualifiedName":
      return memberName(node.left, node.right);
    default:
      return undefined;
  }
}

function memberName(owner: Node, member: { readonly name: string }): string | undefined {
  const ownerName = dottedName(owner);
  return ownerName ? `${ownerName}.${member.name}` : undefined;
}

/** The argument of `require(…)` or `import(…)`. */
function loadArgument(node: Node): Node | undefined {
  switch (node.type) {
    case "CallExpression":
      return dottedName(node.callee) === "require" ? node.arguments[0] : undefined;
    case "ImportExpression":
    case "TSImportType":
      return node.source;
    case "TSExternalModuleReference":
      return node.expression;
    default:
      return undefined;
  }
}

/** The specifier of the module that a node loads, unless it is computed. */
function loadedBy(node: Node): string | undefined {
  const argument = loadArgument(node);
  if (argument?.type === "Literal" && typeof argument.value === "string") return argument.value;
  if (argument?.type !== "TemplateLiteral" || argument.expressions.length > 0) return undefined;
  return argument.quasis[0]?.value.cooked ?? undefined;
}

/** In JSX, a name in lower case is an element of the page, and an attribute's name is no reference. */
function namesComponent(node: Node): boolean {
  return node.type === "JSXOpeningElement" && !/^[a-z][^.]*$/.test(dottedName(node.name) ?? "");
}

function roleOfChild(parent: Node, parentRole: Role | undefined, key: string): Role | undefined {
  if (BINDS[key] && parent.type !== "TSTypeParameterInstantiation") return "binds";
  if (parentRole === "binds" && PATTERN_PARTS.has(key)) return "binds";
  return key === "callee" || key === "tag" || key === "name" ? "called" : undefined;
}

/** Adds to `body` what `node` and all below it bind and use. */
export function findUses(module: ModuleBuilder, body: Body, node: Node | null | undefined, role?: Role): void {
  if (!node) return;
  const name = dottedName(node);
  if (name) {
    if (role === "binds") body.locals.add(name);
    else addUse(body, name, role === "called");
    // Only an identifier has more below it: its type.
    if (node.type !== "Identifier") return;
  }
  const loaded = loadedBy(node);
  if (loaded !== undefined) {
    module.addImport(loaded);
    module.useWhole(body, loaded);
  }
  const children = node as unknown as Record<string, Node | Node[]>;
  for (const key of visitorKeys[node.type] ?? []) {
    const child = children[key];
    if (!child) continue;
    if (NAMES_ONLY.has(key) && !children.computed) continue;
    if (key === "name" && !namesComponent(node)) continue;
    const childRole = roleOfChild(node, role, key);
    if (Array.isArray(child)) for (const item of child) findUses(module, body, item, childRole);
    else findUses(module, body, child, childRole);
  }
}
