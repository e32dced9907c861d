// What one file says, as plain data. Facts depend on nothing outside the file, so they cache by its text.
// Lines are 1-based and inclusive. A scope's id comes from its position; 0 is the module.

/** An expression or a type, reduced to what decides which definition a name reaches. */
export type Term =
  | { is: "name"; name: string; scope: number; at?: number }
  | { is: "member"; of: Term; name: string }
  | { is: "call"; of: Term }
  /** `x[i]`, an item of a loop over x, or a generic type with its arguments. */
  | { is: "index"; of: Term; arguments: Term[]; isGeneric?: true }
  | { is: "list"; of: Term }
  | { is: "either"; of: Term[] }
  /** What the function `of` declares for one parameter. */
  | { is: "parameter"; of: Term; position: number }
  /** A function, class or object written here; `this` is its class. */
  | { is: "scope"; scope: number }
  | { is: "super"; scope: number }
  | { is: "module"; specifier: string }
  | { is: "literal"; type?: string }
  | { is: "unknown" };

export type ScopeKind = "module" | "function" | "block" | "class" | "object" | "namespace" | "extension";

export interface Scope {
  id: number;
  start: number;
  end: number;
  kind: ScopeKind;
  /** -1 for the module. */
  parent: number;
  /** Supertypes; the type an object is written for; the modules that a module re-exports whole. */
  bases: Term[];
  returns?: Term;
  /** The type that this block or function adds members to, from outside it. */
  owner?: Term;
}

export type DefinitionKind =
  | "function"
  | "class"
  | "type"
  | "variable"
  | "field"
  | "test"
  | "local"
  | "parameter"
  /** An import or export: another name for what its value names. */
  | "alias";

export interface Definition {
  name: string;
  kind: DefinitionKind;
  scope: number;
  /** How it is reached: by its bare name, through its scope's value, as an export only, or not by name at all. */
  reach: "lexical" | "member" | "export" | "none";
  /** The line of its name. */
  line: number;
  /** Its whole extent, with decorators and the comment above. */
  start: number;
  end: number;
  signatureEnd: number;
  /** The first line of its documentation that has words. */
  doc?: number;
  /** True when it is a fragment of its own, false when it is a detail inside another. */
  standalone: boolean;
  /** At the top of a module that lists its exports, and not among them. */
  unexported?: true;
  /** Declared without a body, or a class that is never made itself. */
  abstract?: true;
  /** A type that only says what others must have. */
  isInterface?: true;
  /** Marked as a test, or as compiled only for tests. */
  isTest?: true;
  /** A parameter, or a member of an interface, that may be left out. */
  optional?: true;
  /** A parameter that takes all remaining arguments. */
  rest?: true;
  /** A parameter that a call can pass only by its name, or only by its position. */
  isByName?: true;
  isByPosition?: true;
  /** A class with a constructor that nobody writes, which takes those of its fields that are components. */
  isRecord?: true;
  isComponent?: true;
  /** A method that only its own type may use. */
  isPrivate?: true;
  /** A parameter that receives the method's object. */
  isReceiver?: true;
  /** For a local that hides an earlier one: the position from which it does. */
  visibleFrom?: number;
  value?: Term;
  /** For a variable or field that has both a type and a first value: the type alone. */
  declaredType?: Term;
  /** The scope that it opens. */
  body?: number;
}

export type Usage = "read" | "call" | "write" | "inherit" | "import" | "keyword";

export interface Reference {
  name: string;
  line: number;
  usage: Usage;
  scope: number;
  /** Present for `receiver.name`. */
  receiver?: Term;
  /** A bare name's position, in languages whose locals are declared in turn. */
  at?: number;
  call?: Call;
  /** Set for a name that the compiler does not see as one: it is in a string or a macro, or asks for a fixture. */
  quoted?: "text" | "fixture";
}

export interface Call {
  positional: Term[];
  keywords: string[];
  /** Where its arguments end. */
  lastLine?: number;
  /** Some argument is spread, so their number is unknown. */
  isOpen?: true;
  /** The last argument is a block, written after the others. */
  endsInBlock?: true;
}

/** The part of one line that is a comment or a docstring. Columns count from 0; `to` is unset at the line's end. */
export interface CommentPart {
  line: number;
  from: number;
  to?: number;
}

export interface Facts {
  scopes: Scope[];
  definitions: Definition[];
  references: Reference[];
  /** Specifiers of the modules that it imports. */
  imports: string[];
  /** Modules whose every name it imports. */
  wildcards: Term[];
  comments: CommentPart[];
  /** Lines on which a syntax error starts or ends. */
  errors: number[];
  /** It holds the markers of a merge conflict. */
  hasConflict?: true;
  /** The parser gave up, so the absence of a definition means nothing. */
  isAbandoned?: true;
}

export const UNKNOWN: Term = { is: "unknown" };

export function noFacts(): Facts {
  return {
    scopes: [{ id: 0, start: 0, end: 0, kind: "module", parent: -1, bases: [] }],
    definitions: [],
    references: [],
    imports: [],
    wildcards: [],
    comments: [],
    errors: [],
  };
}

export function either(terms: (Term | undefined)[]): Term {
  const known = terms.filter((term): term is Term => term !== undefined && term.is !== "unknown");
  return known.length > 1 ? { is: "either", of: known } : (known[0] ?? UNKNOWN);
}

/** The name that a type is written with, without its package or arguments. */
export function headName(term: Term | undefined): string {
  switch (term?.is) {
    case "name":
    case "member":
      return term.name;
    case "literal":
      return term.type ?? "";
    case "index":
    case "call":
      return headName(term.of);
    case "either":
      return headName(term.of[0]);
    case "list":
      return `${headName(term.of)}[]`;
    default:
      return "";
  }
}
