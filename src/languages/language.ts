import type { Grammar } from "../syntax/grammar.ts";

/** All that a language may know of the repository. */
export interface ProjectView {
  paths: readonly string[];
  has(path: string): boolean;
  text(path: string): string | undefined;
}

/** Modules are named by the path of their file, or of their folder when they have no file. */
export interface ModuleResolver {
  /** Undefined for a module outside the repository. */
  resolve(specifier: string, importer: string): string | undefined;
  /** The module that `parent.name` means, where modules nest. */
  submodule?(parent: string, name: string): string | undefined;
}

/** What the standard library does to types, as far as finding a member needs it. */
export interface Library {
  /** Generic types that stand for their argument, such as `Optional[T]`. Any other is a collection of its last. */
  wrappers: ReadonlySet<string>;
  /** Methods that give one item of a collection. */
  itemMethods: ReadonlySet<string>;
  /** Methods that give a collection of the same items. */
  viewMethods: ReadonlySet<string>;
  /** Members of built-in types. On a receiver of unknown type, these names are poor evidence. */
  members: ReadonlySet<string>;
}

export interface Language {
  name: string;
  /** By file ending, with its dot. */
  grammars: Record<string, Grammar>;
  constructorName: string;
  /** Whether code in a class's body, outside its methods, sees members by their bare names. */
  classBodySeesMembers: boolean;
  /** File stems that stand for their folder. */
  indexStems: string[];
  /** Text that a file must hold to pass on names that it does not mention. */
  wildcardText: string;
  library: Library;
  /** Multiply the weights of edges that start in this language. */
  weights: { structural: number; lexical: number };
  modules(project: ProjectView): ModuleResolver;
  /** Matches a line that looks as if it declares a member; `name` is a pattern for the whole word. */
  memberDeclaration(name: string): RegExp;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
