// What a language must tell the rest of the program. A language is data plus a few functions.

import type { Call, Definition, Term } from "../syntax/facts.ts";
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
  /** The files whose top-level definitions are compiled into the class that this module stands for. */
  filesOf?(module: string): string[] | undefined;
  /** The exports that a build tool may import for a name that the file uses bare. */
  autoImported?(name: string, user: string): { path: string; name: string }[];
  /** The names under which a build tool imports this file's default export. */
  namesOfDefault?(path: string): string[];
  /** Other ways in which a use may spell the name, as markup has `user-card` for `UserCard`. */
  spellings?(name: string): string[];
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
  /** Matches the names that may be built in, where there are too many to list. */
  unlistedGlobals?: RegExp;
  /** Matches the line of a definition that only stands for one which the platform may have. */
  standIn?: RegExp;
  /** Built-in modules that a project may once have copied. */
  modules?: ReadonlySet<string>;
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

/** How a call's arguments meet a function's parameters, beyond position and name. `resolve/binding.ts` applies it. */
export interface Binding {
  /** Matches the files whose functions take any number of arguments. */
  ignoresArity?: RegExp;
  /** Set where a call may name a method's type and pass its object as the first argument: `Type.method(object)`. */
  passesReceiver?(call: MethodCall): boolean;
  /** Matches the lexemes round the name of a parameter that may be left out although it has no default. */
  omissible?: RegExp;
  /** Matches the heading of a method that takes its object under an unusual name, which is then read as a parameter. */
  hidesReceiver?: RegExp;
  /** Labels let a call leave out any default, so only the number of arguments is compared. */
  skipsByLabel?: boolean;
  /** Matches the line of a function whose defaults are written on another declaration. */
  borrowsDefaults?: RegExp;
  /** A function may take fewer parameters than the type that it is stored under, which alone decides how it is called. */
  callsByDeclaredType?: boolean;
  /** Set where too many arguments need not be an error. `isReadBy` matches a body that uses them. */
  surplus?: { unless: string; isReadBy?: RegExp };
  /** Set where a decorator may change what a function takes. These do not. */
  plainDecorators?: ReadonlySet<string>;
  /** Whether a constructor that the language adds may take the call, beside a written one. */
  constructsImplicitly?(construction: { heading: string[]; call: Call; isWrittenInside: boolean }): boolean;
}

/** A tool or a trick that gives a type or a module names which its source does not declare. */
export interface Generator {
  /** Matches the text of one that uses it. */
  mark: RegExp;
  /** The mark counts wherever it stands in the file. */
  isFileWide?: boolean;
  /** Matches the names that it makes. Unset: any. */
  names?: RegExp;
}

/** A definition with its text. */
export interface Declared extends Definition {
  file: { path: string; lines: readonly string[] };
  parent?: Declared;
}

/** A name that a compiler or a generator gives to a definition. */
export interface OtherName {
  name: string;
  /** The only language that sees it. */
  seenFrom?: string;
  /** It is what an assignment to the name means. */
  writes?: boolean;
}

/** How a test runner hands a test what its parameters name. */
export interface FixtureRules {
  /** The name by which a function is asked for, if it is a fixture. */
  nameOf(declared: Declared): string | undefined;
  /** Whether this name, on a test, fixture or class, asks for a fixture. */
  asks(asker: Declared, name: string, isInTests: boolean): boolean;
  /** Where a file's tests find further fixtures, nearest first. */
  sharedWith(path: string, textOf: (path: string) => string | undefined): { files: string[]; modules: string[] };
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
  /** A body's last expression is its result, with no word to say so. */
  returnsLastValue?: boolean;
  /** Functions of one name are different functions, told apart by their parameters. */
  overloads?: boolean;
  /** A function outside any type may be declared apart from its body. */
  prototypes?: boolean;
  binding?: Binding;
  /** Set where a function may give several results, and a call must take them all. Both read lexemes. */
  results?: {
    /** How many are declared by what follows a signature's parameters. */
    given(declared: string[]): number;
    /** How many a call takes, from what stands round it. Undefined where any number would do. */
    taken(before: string[], after: string[]): number | undefined;
  };
  /** Set where a method that overrides another may say so, or must. */
  overriding?: { mark: RegExp; isRequired?: boolean };
  /** Set where a class that lacks a method is not refused, but only cannot be made. */
  abstractByOmission?: {
    /** Matches the heading of a type that enforces its abstract methods. Unset: all do. */
    enforcedBy?: RegExp;
  };
  /** Matches the line of an interface's method that an implementer may leave out. */
  optionalMethod?: RegExp;
  /** Each interface is implemented in a block of its own, which owes nothing to the interfaces above it. */
  implementsApart?: boolean;
  /** Members through which a class or a module answers to any name. */
  catchAlls?: string[];
  generators?: Generator[];
  otherNames?(declared: Declared): OtherName[];
  /** Whether a generated member stands for its own type, as a builder's steps do. */
  givesOwner?(type: Declared, member: Extract<Term, { is: "member" }>, isCalled: boolean): boolean;
  fixtures?: FixtureRules;
  /** Set where a member may be written for many types at once, or for a library's. */
  lendsMembers?: {
    /** Matches the line of a type whose members are. */
    holder?: RegExp;
    /** Matches such a member's line, joined to the heading above it and the line below. */
    look: LinePattern;
    /** Inside one, the type's members are seen by their bare names. */
    isBare?: boolean;
  };
  /** A module that a class includes may hand it members by running code. */
  mixesIn?: boolean;
  /** Matches the files in which an assignment makes a member. */
  assignsMembers?: RegExp;
  /** Its resolver is known to miss definitions, so any new one of a name may be the one meant. */
  isApproximate?: boolean;
  /** Matches the paths of the files that list its dependencies, or tell its build where code is. */
  manifests?: RegExp;
  /** Set where all files share their names, but only once loaded. Matches those that are run, and seldom loaded. */
  entryPoints?: RegExp;
  /** Set where an import's line, and not its specifier, says that it starts from the importer's folder. */
  relativeImport?: RegExp;
  /** An import only shortens a name, and loads nothing. */
  importsOnlyName?: boolean;
  /** An import of the project's own code can never be answered by a library. */
  importsStayInside?: boolean;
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
  /** Set where a file below the root is compiled only if such a line names it. */
  moduleDeclaration?: LinePattern;
  /** For a line that adds members to the named type from outside it. */
  extensionDeclaration?: LinePattern;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function areKin(a: Language | undefined, b: Language | undefined): boolean {
  return a !== undefined && b !== undefined && (a.family ?? a.name) === (b.family ?? b.name);
}
