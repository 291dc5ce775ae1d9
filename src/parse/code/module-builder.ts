// Collects what an indexer finds in one file.
import type { CodeSymbol, Module } from "../../model/code.js";
import type { RepoPath } from "../../model/paths.js";

/** Thrown by an indexer. The message says why the file is skipped. */
export class CannotIndex extends Error {}

/**
 * The body of one declaration, or the file's top level. A name that is bound anywhere in it hides the module's name in
 * all of it: that may lose a call, and never invents one.
 */
export interface Body {
  /** Of its symbol. Empty for the top level. */
  readonly name: string;
  readonly locals: Set<string>;
  /** Each name that it uses, and whether it calls it. */
  readonly uses: Map<string, boolean>;
}

export function addUse({ uses }: Body, name: string, isCall: boolean): void {
  if (!uses.get(name)) uses.set(name, isCall);
}

export class ModuleBuilder {
  readonly symbols = new Map<string, CodeSymbol>();
  readonly imports = new Map<string, Module["imports"][number]>();
  readonly bindings = new Map<string, Module["imports"][number]>();
  readonly stars: string[] = [];
  private readonly bodies: Body[] = [];

  addBody(name: string): Body {
    const body = { name, locals: new Set<string>(), uses: new Map() };
    this.bodies.push(body);
    return body;
  }

  addImport(specifier: string, name?: string): void {
    this.imports.set(`${specifier} ${name}`, { specifier, name });
  }

  /** For a module that is loaded at run time: the body depends on all of it. */
  useWhole(body: Body, specifier: string, name?: string): void {
    const key = `import ${this.bindings.size}`;
    this.bindings.set(key, { specifier, name });
    addUse(body, key, false);
  }

  /** Python has no `exports`. */
  finish(path: RepoPath, lines: number, exports?: Module["exports"]): Module {
    const { symbols, bindings, stars } = this;
    // After Python's `from x import *`, any name may come from there.
    const importsUnknownNames = !exports && stars.length > 0;
    const uses: Module["uses"][number][] = [];
    for (const body of this.bodies) {
      for (const [name, isCall] of body.uses) {
        const root = name.split(".", 1)[0] ?? "";
        const isKnown = symbols.has(root) || bindings.has(root) || importsUnknownNames;
        if (isKnown) uses.push({ from: body.name, name, isCall: isCall && !body.locals.has(root) });
      }
    }
    return {
      path,
      lines,
      symbols: [...symbols.values()],
      imports: [...this.imports.values()],
      bindings,
      exports,
      stars,
      uses,
    };
  }
}
