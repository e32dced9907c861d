// What a language must tell the rest of the program. A language is data plus a few functions.

import type { Definition, Term } from "../syntax/facts.ts";
import type { Grammar } from "../syntax/grammar.ts";
import type { CheckRules } from "./check-rules.ts";

/** Each part below says who reads it. A new language can start with `checks: {}` and no optional field. */
export interface Language extends Parsing, Looks, Scoping, Abilities {
  /** A body's last expression is its result, with no word to say so. */
  returnsLastValue?: boolean;
  /** What a function gives when it returns no value. */
  implicitNull?: string;
  /** The result of a function that declares none. Unset where a result may be left to be inferred. */
  undeclaredResult?: string;
  /** A call may pass any parameter by its name. */
  passesByName?: boolean;
  /** Multiply the weights of the graph's edges that start in this language. Unset: those that suit most. */
  weights?: { structural: number; lexical: number };
  checks: CheckRules;
}

/** For the registry: which files are in the language, and how to parse them. */
interface Parsing {
  name: string;
  /** Languages of one family use each other's definitions. Unset: its name. */
  family?: string;
  /** By file ending, with its dot. */
  grammars: Record<string, Grammar>;
  /** Matches the program in the `#!` line of a script with no ending. Its first grammar reads the script. */
  interpreters?: RegExp;
}

/** For the workspace: how to tell, without parsing, that a file may have a name. Too strict a look loses links. */
interface Looks {
  memberDeclaration: LinePattern;
  /** For names at the top of a module that spans files. */
  topDeclaration?: LinePattern;
  /** A word that every such line has, so that files without it need not be read. */
  topKeyword?: string;
  /** For a line that adds members to the named type from outside it. */
  extensionDeclaration?: LinePattern;
  /** Text that a file must hold to pass on names that it does not mention. */
  wildcardText?: string;
}

/** For the resolver: what it needs to follow a name at all. */
interface Scoping {
  modules(project: ProjectView): ModuleResolver;
  /** File stems that stand for their folder. None where a file is not a module of its own. */
  indexStems: string[];
  /** Where a member is seen by its bare name: nowhere, in its class's body only, or in the methods too. */
  bareMembers: "nowhere" | "class body" | "methods";
  constructorName: string;
  library: Library;
}

/** For the resolver too: what only some languages can do. */
interface Abilities {
  /** Functions of one name are different functions, told apart by their parameters. */
  overloads?: boolean;
  /** A function outside any type may be declared apart from its body. */
  prototypes?: boolean;
  /** A file's top-level definitions are seen as a class, which a wildcard import of their package brings in. */
  seesFilesAsClasses?: boolean;
  /** Another language's getter is seen as a property, and so stands for its result. */
  seesGettersAsProperties?: boolean;
  /** A parameter of any name may gather a call's keywords. */
  gathersKeywords?: boolean;
  binding?: Binding;
  /** Set where a type implements every interface whose methods it has. */
  implicitInterfaces?: {
    /** Text that a file must hold to declare an interface. */
    text: string;
    /** Matches a line that hands a value to whatever promised an interface. */
    handsOver: RegExp;
    /** Matches a line that makes a value of the named type. */
    makes: LinePattern;
  };
  /** Set where a member may be written for many types at once, or for a library's. */
  lendsMembers?: {
    /** Matches the line of a type whose members are. */
    holder?: RegExp;
    /** Matches such a member's line, joined to the heading above it and the line below. */
    look: LinePattern;
    /** Inside one, the type's members are seen by their bare names. */
    isBare?: boolean;
  };
  otherNames?(declared: Declared): OtherName[];
  /** Whether a generated member stands for its own type, as a builder's steps do. */
  givesOwner?(type: Declared, member: Extract<Term, { is: "member" }>, isCalled: boolean): boolean;
  fixtures?: FixtureRules;
}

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
  /** Where an import that resolves to nothing should have found the project's own code. `lines` are the importer's. */
  expected?(specifier: string, importer: string, lines: readonly string[]): ExpectedFile | undefined;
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

export interface ExpectedFile {
  /** It may lack its ending. */
  path: string;
  /** Set where the import may also be answered from elsewhere. Ends the sentence "This breaks, unless ...". */
  unless?: string;
  /** `path` is a namespace, which any file may declare. */
  isNamespace?: boolean;
}

/** What the standard library does to types, as far as finding a member needs it. */
export interface Library {
  /** Generic types that stand for their argument, such as `Optional[T]`. Any other is a collection of its last. */
  wrappers?: ReadonlySet<string>;
  /** The wrapper that stands for all of its arguments. */
  union?: string;
  /** Supertypes that bring no members of their own. */
  markers?: ReadonlySet<string>;
  /** Methods that give one item of a collection. */
  itemMethods?: ReadonlySet<string>;
  /** Methods that give a collection of the same items. */
  viewMethods?: ReadonlySet<string>;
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
  /** Nothing stands before the name. */
  isBare: boolean;
  /** The parameter that the method declares for its object, if any. */
  receiver?: string;
}

/** How a call's arguments meet a function's parameters, beyond position and name. `resolve/binding.ts` applies it. */
export interface Binding {
  /** Set where a call may name a method's type and pass its object as the first argument: `Type.method(object)`. */
  passesReceiver?(call: MethodCall): boolean;
  /** Matches the lexemes round the name of a parameter that may be left out although it has no default. */
  omissible?: RegExp;
  /** Labels let a call leave out any default, so only the number of arguments is compared. */
  skipsByLabel?: boolean;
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

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

export function areKin(a: Language | undefined, b: Language | undefined): boolean {
  return a !== undefined && b !== undefined && (a.family ?? a.name) === (b.family ?? b.name);
}
