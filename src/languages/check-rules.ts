// What only the checks ask of a language. No rule is required: each spares a false finding, or allows a true one.

import type { Call } from "../syntax/facts.ts";

export type CheckRules = CallRules & SubtypeRules & NameRules & ImportRules;

/** For the checks of calls: when one that seems not to fit its function may be sound. */
interface CallRules {
  /** Matches the files whose functions take any number of arguments. */
  ignoresArity?: RegExp;
  /** Matches the heading of a method that takes its object under an unusual name, which is then read as a parameter. */
  hidesReceiver?: RegExp;
  /** Matches the line of a function whose defaults are written on another declaration. */
  borrowsDefaults?: RegExp;
  /** A function may take fewer parameters than the type that it is stored under, which alone decides how it is called. */
  callsByDeclaredType?: boolean;
  /** Set where a lambda may have a receiver, whose members it calls bare. */
  lambdaReceivers?: {
    /** The library's functions that give their lambda none. */
    plainTakers: ReadonlySet<string>;
    /** Matches the line of a parameter that takes a lambda with none. */
    plainParameter: RegExp;
  };
  /** Matches a line that imports the members of a type or a value. */
  memberImport?: RegExp;
  /** Set where too many arguments need not be an error. `isReadBy` matches a body that uses them. */
  surplus?: { unless: string; isReadBy?: RegExp };
  /** Set where a decorator may change what a function takes. These do not. */
  plainDecorators?: ReadonlySet<string>;
  /** Set where a class with no constructor takes no arguments. Matches the text of one that may have more than we read. */
  hidesConstructor?: RegExp;
  /** Whether a constructor that the language adds may take the call, beside a written one. */
  constructsImplicitly?(construction: { heading: string[]; call: Call; isWrittenInside: boolean }): boolean;
  /** Set where a function may give several results, and a call must take them all. Both read lexemes. */
  results?: {
    /** How many are declared by what follows a signature's parameters. */
    given(declared: string[]): number;
    /** How many a call takes, from what stands round it. Undefined where any number would do. */
    taken(before: string[], after: string[]): number | undefined;
  };
}

/** For the checks of subtypes: what one owes to the types above it. */
interface SubtypeRules {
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
}

/** For the check of removed names: what may supply one that the resolver does not find. */
interface NameRules {
  /** Its resolver is known to miss definitions, so any new one of a name may be the one meant. */
  isApproximate?: boolean;
  /** Members through which a class or a module answers to any name. */
  catchAlls?: string[];
  generators?: Generator[];
  /** A module that a class includes may hand it members by running code. */
  mixesIn?: boolean;
  /** Matches the files in which an assignment makes a member. */
  assignsMembers?: RegExp;
}

/** For the checks of imports: which files are loaded, and what a library may answer. */
interface ImportRules {
  /** Matches the paths of the files that list its dependencies, or tell its build where code is. */
  manifests?: RegExp;
  /** Set where all files share their names, but only once loaded. Matches those that are run, and seldom loaded. */
  entryPoints?: RegExp;
  /** Set where an import's line, and not its specifier, says that it starts from the importer's folder. */
  relativeImport?: RegExp;
  /** An import only shortens a name, and loads nothing. */
  importsOnlyName?: boolean;
  /** An import that nothing uses is an error. */
  refusesUnusedImports?: boolean;
  /** An import of the project's own code can never be answered by a library. */
  importsStayInside?: boolean;
  /** Set where a file below the root is compiled only if a line that this matches names it. */
  moduleDeclaration?(word: string): RegExp;
  /** Matches the files whose definitions only their like can see. */
  testFiles?: RegExp;
  ecosystem?: Ecosystem;
  /** Set where a name that new code takes from a module is checked. */
  exports?: ExportRules;
  /** Set where a name whose import is removed is checked. */
  bareNames?: BareNameRules;
}

export interface Ecosystem {
  /** Matches the paths of the files that list packages. */
  manifest: RegExp;
  /** Undefined for an import that cannot be a package's. */
  packageOf(specifier: string): string | undefined;
  builtIn?: ReadonlySet<string>;
  /** Whether a word in a manifest accounts for the package. */
  supplies(word: string, name: string): boolean;
  /** For a name, a package that brings it although it is called otherwise. */
  suppliers?: Record<string, string>;
  /** A package may be imported under any name, along a search path. */
  isLoose?: boolean;
  /** Code names a package at the start of a path, as in `regex::Regex`, with no import. */
  namesPackagesInPaths?: boolean;
}

interface ExportRules {
  /** Matches a line that plainly exports the name. Unset: any declaration does. */
  declaration?(word: string): RegExp;
  /** Whether a module may offer names that its text does not spell. */
  isOpen?(path: string, text: string): boolean;
  /** Matches the names that the language or a common generator adds to a module. */
  builtIn?: RegExp;
  /** `module.name` is no error until it runs. */
  mayBeReadAbsent?: boolean;
  /** Which file an import means is settled at run time. */
  hasSearchPath?: boolean;
  /** Which file a path means is guessed from the folders, and a name may lie in another than it seems to. */
  isLayoutGuessed?: boolean;
  /** A package is one folder, to which no library can add. */
  isFolder?: boolean;
}

interface BareNameRules {
  /** Matches the names that need no import, beside the library's `globals`. */
  builtIn?: RegExp;
  /** Matches the line of an import that adds nothing. */
  needlessImport?: RegExp;
  /** Matches the line of one whose name may also be in scope in a way that we do not follow. */
  unsureImport?: RegExp;
  /** A platform, a test runner or a build may declare any global. */
  hasOpenGlobals?: boolean;
  /** Whether the name, on this line, can mean an import. */
  isUse?(code: string, name: string): boolean;
}

/** A tool or a trick that gives a type or a module names which its source does not declare. */
interface Generator {
  /** Matches the text of one that uses it. */
  mark: RegExp;
  /** The mark counts wherever it stands in the file. */
  isFileWide?: boolean;
  /** Matches the names that it makes. Unset: any. */
  names?: RegExp;
}
