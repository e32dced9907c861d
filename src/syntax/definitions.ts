// Reads what a file defines, from the nodes that the query marks with `@define.*`.

import { ensure, groupBy } from "../collections.ts";
import { clip } from "../text/wording.ts";
import {
  type Capture,
  type Captures,
  contains,
  firstLine,
  type Node,
  partOf,
  partsOf,
  positionOf,
} from "./captures.ts";
import { Extents } from "./extents.ts";
import { type Definition, type DefinitionKind, either, type Term } from "./facts.ts";
import { hasMembers, hasOwner, nearest, type ScopeSpan, type ScopeTree, selfScope } from "./scope-tree.ts";
import { derive, type Terms } from "./terms.ts";

const MAX_NAME_LENGTH = 200;
const MAX_TYPES = 8;

/** The marks that set a flag on the definition at their node. */
const FLAGS = {
  abstract: "abstract",
  interface: "isInterface",
  test: "isTest",
  optional: "optional",
  rest: "rest",
  named: "isByName",
  unnamed: "isByPosition",
  record: "isRecord",
  component: "isComponent",
  hidden: "isPrivate",
  receiver: "isReceiver",
  private: "unexported",
} as const;
type Flag = (typeof FLAGS)[keyof typeof FLAGS];

export interface Declarations {
  definitions: Definition[];
  /** Nodes that name a definition, and so refer to nothing. */
  nameNodes: Set<number>;
}

export class DefinitionReader {
  private readonly extents: Extents;
  private readonly getters: Set<number>;
  private readonly flags = new Map<number, Flag[]>();
  private readonly exports: [start: number, end: number][];
  private bindings?: Map<ScopeSpan, Capture[]>;
  private readonly parameterCounts = new Map<ScopeSpan, number>();

  constructor(
    private readonly captures: Captures,
    private readonly scopes: ScopeTree,
    private readonly terms: Terms,
    private readonly selfNames: string[],
  ) {
    this.extents = new Extents(captures);
    this.exports = captures.marks("exported").map(({ node }) => [node.startIndex, node.endIndex]);
    this.getters = captures.markedIds("getter");
    for (const [mark, flag] of Object.entries(FLAGS))
      for (const id of captures.markedIds(mark)) ensure(this.flags, id, () => []).push(flag);
  }

  read(): Declarations {
    const groups = [...this.captures.byNode("define").values()];
    const start = ([capture]: Capture[]) => capture?.node.startIndex ?? 0;
    const found = groups.sort((a, b) => start(a) - start(b)).map((group) => this.readOne(group));

    // Some assignments declare nothing: `global x; x = 1`, or `self.x = 1` once the class has an x.
    const key = (scope: number, name: string) => `${scope} ${name}`;
    const outer = new Set(
      this.captures.marks("outer").map(({ node }) => key(this.scopes.around(node).id, this.captures.text(node))),
    );
    const members = new Set(
      found.flatMap(({ definition, assigned }) =>
        !assigned && definition.reach === "member" ? key(definition.scope, definition.name) : [],
      ),
    );
    const embedded = new Set(partsOf(this.captures.marks("embedded"), "name").map(({ id }) => id));
    const declared = found.filter(({ definition, assigned }) => {
      const id = key(definition.scope, definition.name);
      if (!assigned) return !outer.has(id);
      return definition.scope !== 0 && !members.has(id) && Boolean(members.add(id));
    });
    return {
      definitions: declared.map(({ definition }) => definition),
      // An embedded field is named by its type, which it thereby uses.
      nameNodes: new Set(
        declared.filter(({ nameNode }) => !embedded.has(nameNode.id)).map(({ nameNode }) => nameNode.id),
      ),
    };
  }

  private readOne(group: Capture[]): { definition: Definition; nameNode: Node; assigned: boolean } {
    const capture = group[0] as Capture;
    const { node, kind: role } = capture;
    const nameNode = partOf(group, "name") ?? node;
    const around = this.scopeOf(node, group);
    const assigned = role === "attribute";
    const scope = assigned ? (selfScope(around) ?? this.scopes.module) : around;

    const valueNode = partOf(group, "value") ?? node;
    const written =
      valueNode === node && this.terms.shapes.get(node.id)?.[0]?.kind === "name" ? undefined : this.terms.of(valueNode);
    const body = written?.is === "scope" ? this.scopes.openedBy(valueNode) : undefined;
    const kind = kindOf(role, scope, body, written);
    const types = partsOf(group, "type").slice(0, MAX_TYPES);
    const declared = either(types.map((type) => this.terms.of(type)));
    const value = either([declared, written, role === "parameter" ? this.contextualType(scope) : undefined]);

    const line = firstLine(nameNode);
    const standalone = !assigned && standsAlone(kind, scope);
    const extent = this.extents.of(node, body && partOf(body.captures, "doc"));
    const opening = body && partOf(body.captures, "body");
    const definition: Definition = {
      name: capture.setting("name") ?? clip(capture.trimmed(this.captures.unquoted(nameNode)), MAX_NAME_LENGTH),
      kind,
      scope: scope.id,
      reach: body?.kind === "function" && hasOwner(body) ? "member" : reachOf(role, scope),
      line,
      start: extent.start,
      end: extent.end,
      doc: extent.doc,
      signatureEnd: Math.max(line, opening ? firstLine(opening) : kind === "function" ? extent.end : line),
      standalone,
      value: this.getters.has(node.id) ? { is: "call", of: value } : value,
      body: body?.id,
    };
    if (role === "variable" && types.length > 0 && written && written.is !== "unknown")
      definition.declaredType = declared;
    if (scope.kind === "module" && definition.reach === "lexical" && this.isUnexported(node))
      definition.unexported = true;
    for (const flag of this.flags.get(node.id) ?? []) definition[flag] = true;
    if (role === "parameter" && this.selfNames.includes(definition.name)) definition.isReceiver = true;
    const binding = role === "local" || kind === "local" ? this.bindingOf(node, scope) : undefined;
    if (binding) definition.visibleFrom = positionOf(binding.endPosition);
    return { definition, nameNode, assigned };
  }

  private scopeOf(node: Node, group: Capture[]): ScopeSpan {
    const around = this.scopes.around(node);
    const isHoisted = group.some((capture) => capture.setting("scope") === "function");
    return (isHoisted && nearest(around, ({ kind }) => kind !== "block")) || around;
  }

  private bindingOf(node: Node, scope: ScopeSpan): Node | undefined {
    this.bindings ??= groupBy(this.captures.marks("binding"), (binding) => this.scopes.around(binding.node));
    return this.bindings.get(scope)?.find((binding) => contains(binding.node, node))?.node;
  }

  private isUnexported({ startIndex }: Node): boolean {
    return this.exports.length > 0 && !this.exports.some(([start, end]) => start <= startIndex && startIndex < end);
  }

  /** An untyped callback takes its parameters' types from the place where it is written. */
  private contextualType(owner: ScopeSpan): Term {
    const position = this.parameterCounts.get(owner) ?? 0;
    this.parameterCounts.set(owner, position + 1);
    return derive(this.terms.expectedOf(owner.captures[0]?.node), (of) => ({ is: "parameter", of, position }));
  }
}

function kindOf(role: string, scope: ScopeSpan, body: ScopeSpan | undefined, value: Term | undefined): DefinitionKind {
  if (role === "generic") return "local";
  if (role === "attribute") return "field";
  if (!["variable", "export", "extension"].includes(role)) return role as DefinitionKind;
  if (body?.kind === "function" || body?.kind === "class") return body.kind;
  if (value && (isImported(value) || (role === "export" && value.is === "name"))) return "alias";
  if (role === "export") return "variable";
  if (hasMembers(scope) || scope.kind === "namespace") return hasMembers(scope) ? "field" : "variable";
  return scope.kind === "module" ? "variable" : "local";
}

function isImported(term: Term): boolean {
  return term.is === "module" || (term.is === "member" && isImported(term.of));
}

function reachOf(role: string, scope: ScopeSpan): Definition["reach"] {
  if (role === "test") return "none";
  if (role === "export") return "export";
  if (role === "extension") return "member";
  return hasMembers(scope) && role !== "generic" ? "member" : "lexical";
}

function standsAlone(kind: DefinitionKind, scope: ScopeSpan): boolean {
  if (kind === "field") return scope.kind !== "object" && !nearest(scope, (span) => span.kind === "function");
  return kind !== "local" && kind !== "parameter" && kind !== "alias";
}
