// What a language must tell the rest of the program. A language is data plus a few functions.

import type { Grammar } from "../syntax/grammar.ts";

/** All that a language may know of the repository. */
export interface ProjectView {
  paths: readonly string[];
  has(path: string): boolean;
  text(path: string): string | undefined;
  /** A file's first few thousand characters: cheap enough to read for every file. */
  start(path: string): string;
}

/** A module is named by the path of its file. One that spans files has any name that its language likes. */
export interface ModuleResolver {
  /** Undefined for a module outside the repository. */
  resolve(specifier: string, importer: string): string | undefined;
  /** The module that `parent.name` means, where modules nest. */
  submodule?(parent: string, name: string): string | undefined;
  /** The modules whose names and submodules a file sees with no import, nearest first. */
  ambient?(path: string): string[];
  /** Whether a file is part of a module that spans files. */
  holds?(module: string, path: string): boolean;
}

/** What the standard library does to types, as far as finding a member needs it. */
export interface Library {
  /** Generic types that stand for their argument, such as `Optional[T]`. Any other is a collection of its last. */
  wrappers: ReadonlySet<string>;
  /** The wrapper that stands for all of its arguments. */
  union?: string;
  /** Supertypes that bring no members of their own. */
  markers?: ReadonlySet<string>;
  /** Methods that give one item of a collection. */
  itemMethods: ReadonlySet<string>;
  /** Methods that give a collection of the same items. */
  viewMethods: ReadonlySet<string>;
  /** Methods of wrappers that give what is wrapped, and hand it to their callback, such as `unwrap`. */
  passingMethods?: ReadonlySet<string>;
  /** Built-in functions that a project may once have defined for itself. */
  globals?: ReadonlySet<string>;
  /** Members of built-in types. On a receiver of unknown type, these names are poor evidence. */
  members: ReadonlySet<string>;
}

/** Matches a line that looks as if it declares something; `word` is a pattern for its name. It spares a parse. */
export type LinePattern = (word: string) => RegExp;

export interface MethodCall {
  /** The line that holds the call. */
  text: string;
  /** A pattern for the method's name. */
  word: string;
  /** What stands before the name is a type, not a value. */
  isThroughType: boolean;
  /** The parameter that the method declares for its object, if any. */
  receiver?: string;
}

export interface Language {
  name: string;
  /** Languages of one family use each other's definitions. Unset: its name. */
  family?: string;
  /** By file ending, with its dot. */
  grammars: Record<string, Grammar>;
  /** Matches the program in the `#!` line of a script with no ending. Its first grammar reads the script. */
  interpreters?: RegExp;
  constructorName: string;
  /** Where a member is seen by its bare name: nowhere, in its class's body only, or in the methods too. */
  bareMembers: "nowhere" | "class body" | "methods";
  /** Indentation decides which block a statement is in. */
  indentsBlocks?: boolean;
  /** A body's last expression is its result, with no word to say so. */
  returnsLastValue?: boolean;
  /** Functions of one name are different functions, told apart by their parameters. */
  overloads?: boolean;
  /** A function outside any type may be declared apart from its body. */
  prototypes?: boolean;
  /** Matches the files whose functions take any number of arguments. */
  ignoresArity?: RegExp;
  /** Set where a call may name a method's type and pass its object as the first argument: `Type.method(object)`. */
  passesReceiver?(call: MethodCall): boolean;
  /** Set where a function may give several results, and a call must take them all. Both read lexemes. */
  results?: {
    /** How many are declared by what follows a signature's parameters. */
    given(declared: string[]): number;
    /** How many a call takes, from what stands round it. Undefined where any number would do. */
    taken(before: string[], after: string[]): number | undefined;
  };
  /** Set where a method that overrides another says so. */
  overrideMark?: RegExp;
  /** Matches the line of an interface's method that an implementer may leave out. */
  optionalMethod?: RegExp;
  /** Members through which a class answers to any name. */
  catchAlls?: string[];
  /** Set where a type implements every interface whose methods it has. */
  implicitInterfaces?: {
    /** Text that a file must hold to declare an interface. */
    text: string;
    /** Matches a line that hands a value to whatever promised an interface. */
    handsOver: RegExp;
    /** Matches a line that makes a value of the named type. */
    makes: LinePattern;
  };
  /** File stems that stand for their folder. */
  indexStems: string[];
  /** Text that a file must hold to pass on names that it does not mention. */
  wildcardText?: string;
  library: Library;
  /** Multiply the weights of edges that start in this language. */
  weights: { structural: number; lexical: number };
  modules(project: ProjectView): ModuleResolver;
  memberDeclaration: LinePattern;
  /** For names at the top of a module that spans files. */
  topDeclaration?: LinePattern;
  /** A word that every such line has, so that files without it need not be read. */
  topKeyword?: string;
  /** For a line that adds members to the named type from outside it. */
  extensionDeclaration?: LinePattern;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function areKin(a: Language | undefined, b: Language | undefined): boolean {
  return a !== undefined && b !== undefined && (a.family ?? a.name) === (b.family ?? b.name);
}
