// Sorts the matches of a tree-sitter query by the role that the query gives each node, such as `@define.function`.

import type { Node, QueryMatch } from "web-tree-sitter";
import { groupBy } from "../collections.ts";

export type { Node };

/**
 * The first half of a role such as `@define.function`.
 *
 * A capture with a dot is a role: it says what a node is. One without is a part of the roles in its pattern, or serves
 * only predicates. A node has at most one role of each family but `mark`. The earliest pattern decides which, and later
 * patterns with the same role add parts. A setting is a value that the pattern gives with `#set!`.
 */
export type Family =
  /**
   * Opens a scope. Parts: `@body`, where a signature ends, and `@doc`, a docstring.
   * - `function`, with `@returns` for its declared result. `@owner` makes it a member of that type, as a Go method is.
   *   The setting `self "inherited"` keeps the `this` of the code round it.
   * - `class`: a type, with `@base` for each supertype. `@owner`, its own name, makes it one part of several.
   * - `extension`: a block that adds members, and each trait `@base`, to the type `@owner` from outside.
   * - `object`: an object literal, whose definitions are members.
   * - `namespace`: its names are seen bare from inside, and as members from outside.
   * - `block`: any other scope.
   *
   * `@owner` needs the language's `extensionDeclaration`.
   */
  | "scope"
  /**
   * Defines a name. Parts: `@name` (by default the node itself), `@type` and `@value`.
   * - `function`, `class`, `type`, `local`, `field`: one of that kind, whatever its value.
   * - `variable`: a variable, field or local, by its scope; a function, class or alias if its value is one.
   * - `parameter`, counted in order, and `generic`, a type parameter.
   * - `attribute`: a field of the enclosing class, assigned in a method.
   * - `extension`: a member attached from outside, as in `A.prototype.f = ...`.
   * - `alias`: an import, which is another name for its value. `export`: a name that only other modules see.
   * - `test`: a test, named by its title.
   *
   * Settings: `name "default"` gives a name that the text lacks, and a member named `()` makes its type callable.
   * `name-pattern "^:(.*)"` keeps only the first group of the name. `scope "function"` lifts it out of blocks, as `var` is.
   */
  | "define"
  /**
   * An expression or a type. The first four are also references.
   * - `name`: a bare name. `shorthand`: one that both defines and refers, as in `{ a }`.
   * - `member`: the `@member` (by default the node itself) of `@of`. The setting `member "default"` gives its name, and
   *   `name-pattern` cuts it down.
   * - `keyword`: the named argument `@member` of the callee `@of`.
   * - `call`: the result of calling or constructing `@of`, with its list `@arguments` and each type `@argument`.
   * - `index`: an item of `@of`, or that generic type with each `@argument`. `generic "yes"` says that it is the latter.
   * - `list`: a collection of `@of`. `either`: any of its `@of` parts, as in a union, parentheses or a cast.
   * - `module`: the module `@source` (by default the node itself).
   * - `literal`: a value of a built-in type. `type "String"` names it for overloads; `"text"` means the node's own text.
   */
  | "term"
  /**
   * Gives an untyped callback or object literal the type that its place asks for. The node is:
   * - `type`: of the type `@of`.
   * - `member`, `item`: the member `@member`, or an item, of the literal `@of`.
   * - `argument`: one of the `@arguments` of the callee `@of`.
   * - `result`: returned by the enclosing function. An undeclared result is inferred from these.
   */
  | "expect"
  /**
   * Any other fact about a node.
   * - `import`: an import statement. Its members are imports, and its bare names are no references.
   * - `wildcard`: a module whose every name is imported; the last one wins.
   * - `reexport`: a module whose every export is passed on, without being imported.
   * - `exported`: an export statement. If a file has one, top-level names outside them pass through no wildcard.
   * - `call`, `write`: it is called, or assigned to.
   * - `builtin`: it is spelled like a name but is no term, as the tag in `<div>`.
   * - `abstract`: a definition with no body, or a class never made itself. `interface`: a type that is only a contract.
   * - `test`: a definition that is a test, or holds only tests.
   * - `private`: a top-level definition that other files do not see. `hidden`: a private method.
   * - `optional`, `rest`, `receiver`: a parameter that may be left out, takes the remaining arguments, or gets the object.
   * - `named`, `unnamed`: a parameter that is passed only by name, or only by position.
   * - `record`: a class whose constructor nobody writes. `component`: a field that this constructor takes.
   * - `spread`: an argument that stands for any number of them.
   * - `block`: a block that is a call's last argument, or the parentheses before one.
   * - `binding`: a statement whose locals are seen only after it, and hide earlier ones.
   * - `embedded`: a field whose name is also a use of its type. `getter`: a function that is read as its result.
   * - `outer`: a name that assignments in this scope do not declare, as with `global`.
   * - `outside`: it is written in a scope but evaluated in its parent, as a Python default value is.
   * - `wrapper`: part of the extent of the definition `@of`. `comment`, `decorator`: part of that of the one below.
   * - `prose`: a docstring. An edit to it, or to a comment, changes no code.
   * - `quoted`: text that holds names, which are never guessed: members of `@of`, or of an item of `@items`, or else bare.
   *   `names "(?<path>\w+)"` finds each `path`; its groups `module` and `called` say where that starts, and that it is a
   *   call. `usage "call"` says that all are called, and `fixture "yes"` that they ask for fixtures. `within "App"` is a
   *   second place to seek the module, and `members "a b"` names members of the path that are used too.
   */
  | "mark";

/** One node in one role, with the plain captures (`@name`, `@of`) of the same pattern. */
export class Capture {
  constructor(
    readonly kind: string,
    readonly node: Node,
    private readonly match: QueryMatch,
  ) {}

  /** Earlier patterns in a query file win. */
  get pattern(): number {
    return this.match.patternIndex;
  }

  part(name: string): Node | undefined {
    for (const capture of this.match.captures) if (capture.name === name) return capture.node;
    return undefined;
  }

  /** The name, cut down by the pattern's `name-pattern` if it has one. */
  trimmed(name: string): string {
    const pattern = this.setting("name-pattern");
    return (pattern && new RegExp(pattern).exec(name)?.[1]) || name;
  }

  /** A value given by `#set!`. */
  setting(name: string): string | undefined {
    return this.match.setProperties?.[name] ?? undefined;
  }
}

export class Captures {
  private readonly families: Record<Family, Capture[]> = { scope: [], define: [], term: [], expect: [], mark: [] };

  private marksByKind?: Map<string, Capture[]>;

  constructor(
    matches: QueryMatch[],
    readonly source: string,
  ) {
    const roles = new Map<string, { family: Capture[] | undefined; kind: string }>();
    const roleOf = (name: string) => {
      const [family, kind = ""] = name.split(".");
      const role = { family: kind ? this.families[family as Family] : undefined, kind };
      roles.set(name, role);
      return role;
    };
    for (const match of matches) {
      for (const { name, node } of match.captures) {
        const { family, kind } = roles.get(name) ?? roleOf(name);
        family?.push(new Capture(kind, node, match));
      }
    }
  }

  all(family: Family): Capture[] {
    return this.families[family];
  }

  marks(kind: string): Capture[] {
    this.marksByKind ??= groupBy(this.families.mark, (capture) => capture.kind);
    return this.marksByKind.get(kind) ?? [];
  }

  markedIds(kind: string): Set<number> {
    return new Set(this.marks(kind).map(({ node }) => node.id));
  }

  /** The captures of each node. When patterns give a node different kinds, only the earliest pattern's kind counts. */
  byNode(family: Family): Map<number, Capture[]> {
    const groups = new Map<number, Capture[]>();
    for (const capture of this.families[family]) {
      const group = groups.get(capture.node.id);
      const first = group?.[0];
      if (first?.kind === capture.kind) group?.push(capture);
      else if (!first || capture.pattern < first.pattern) groups.set(capture.node.id, [capture]);
    }
    return groups;
  }

  text(node: Node): string {
    return this.source.slice(node.startIndex, node.endIndex);
  }

  /** A node's text without the quotes round it. */
  unquoted(node: Node): string {
    const text = this.text(node);
    return /^["'`]/.test(text) ? text.slice(1, -1) : text;
  }

  startsItsLine(node: Node): boolean {
    return this.source.slice(node.startIndex - node.startPosition.column, node.startIndex).trim() === "";
  }
}

export function firstLine(node: Node): number {
  return node.startPosition.row + 1;
}

export function lastLine(node: Node): number {
  const { row, column } = node.endPosition;
  return column === 0 && row > node.startPosition.row ? row : row + 1;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.startIndex <= inner.startIndex && inner.endIndex <= outer.endIndex;
}

/** The first node that any capture of the group has for this part. */
export function partOf(group: Capture[], name: string): Node | undefined {
  for (const capture of group) {
    const node = capture.part(name);
    if (node) return node;
  }
  return undefined;
}

export function partsOf(group: Capture[], name: string): Node[] {
  return group.map((capture) => capture.part(name)).filter((node) => node !== undefined);
}

const POSITIONS_PER_LINE = 4096;

/** One number for a line and column. Unlike an offset, it does not change when other lines are blanked. */
export function positionOf({ row, column }: Node["startPosition"]): number {
  return (row + 1) * POSITIONS_PER_LINE + Math.min(2 * column, POSITIONS_PER_LINE - 1);
}
