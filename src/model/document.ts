// One Markdown file, as parsed.

import type { BuiltInFacts } from "./collection.js";
import type { Diagnostic, Position } from "./diagnostic.js";
import type { RepoPath } from "./paths.js";
import type { Placing } from "./placing.js";
import type { Sensor } from "./policy.js";
import type { Prose } from "./prose.js";
import type { Relation } from "./relations.js";

/** A field that has no meaning to us, kept so that it can be shown. */
export type Extra = readonly [name: string, value: string];

/** What a generator's home page says in its frontmatter, as plain text. */
export interface Hero {
  /** Its name, slogan and tagline. */
  readonly lines: readonly string[];
  readonly features: readonly { readonly title: string; readonly details: string }[];
}

export interface Document extends Placing {
  readonly kind: "document";
  readonly path: RepoPath;
  /** In a docs root, the address that its frontmatter gives it. */
  readonly slug?: string;
  readonly id?: string;
  readonly idPosition: Position;
  /** False if the frontmatter was broken, so that the fields are only what could be read of it. */
  readonly intact: boolean;
  readonly corpus: string;
  /** Which fields it must have: the thirteen of `corpus: product` ("envelope"), its collection's, or none. */
  readonly vocabulary?: "envelope" | "collection";
  readonly builtIn?: BuiltInFacts;
  readonly type?: string;
  readonly domain?: string;
  readonly status?: string;
  /** What its file says, where a successor has made its status "superseded". */
  readonly overruled?: { readonly status?: string };
  /** As its collection reads it. */
  readonly date?: string;
  readonly owner?: string;
  readonly summary?: string;
  readonly visibility?: string;
  /** A draft is never public, whatever its visibility. */
  readonly isDraft: boolean;
  readonly tags: readonly string[];
  readonly extras: readonly Extra[];
  readonly relations: readonly Relation[];
  /** For a rule in force, the paths that it is limited to. */
  readonly appliesTo?: readonly string[];
  readonly sensor?: Sensor;
  readonly hero?: Hero;
  readonly prose: Prose;
  readonly diagnostics: readonly Diagnostic[];
}
