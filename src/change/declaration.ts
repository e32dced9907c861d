// Finds a definition in its file's tree, and reads what it declares: its parameters, its type and its value.

import { ancestry, childAt, leavesOf, nodesOf, partsOf, siblingOf, sourceOf, type Tree } from "../syntax/tree.ts";
import { clip } from "../text/wording.ts";
import { isVisibility } from "../workspace/signature.ts";
import type { CodeSymbol } from "../workspace/source-file.ts";

export interface Parameter {
  /** For a pattern, its keys: `{ a, b }`. */
  name: string;
  /** The name by which a call may pass it, if it may. */
  label?: string;
  /** Unset when a call can pass it only by name. */
  position?: number;
  type?: Tree;
  /** The signs and words round its name that bear on a call, such as `*`, `...` and `ref`. */
  marks: string;
  fallback?: Tree;
  isOptional: boolean;
  /** The parts of an object that it takes apart. Each has it as its `holder`. */
  keys?: Parameter[];
  holder?: Parameter;
}

export interface Declaration {
  symbol: CodeSymbol;
  node: Tree;
  visibility: string;
  /** A variable's, or a function's result's. In C, `marks` has the stars that follow it. */
  type?: Tree;
  marks: string;
  /** The type with its marks, as text. */
  result: string;
  /** The parts of a variable's value, less the functions in it. */
  value: Tree[];
  parameters: Parameter[];
  /** The errors that it declares. Unset when it has no such clause. */
  throws?: string[];
  isAsync: boolean;
  body?: Tree;
}

const LONGEST_NAME = 80;
const RESULT_FIELDS = ["type", "return_type", "returns", "result"];
const MARK = /^(\*\*?|&&?|\.\.\.|ref|out|inout|params|vararg)$/;
/** Code that runs each time a property is read. */
const ACCESSOR = /^(accessor_list|arrow_expression_clause|computed_property|getter|setter|property_hook_list)$/;
const PROMISE = /^(Promise|PromiseLike|Task|ValueTask|Future|Awaitable|Coroutine)$/;

export function declarationOf(symbol: CodeSymbol, root: Tree): Declaration | undefined {
  const holdsLine = ({ line, lastLine }: Tree) => line <= symbol.line && symbol.line <= lastLine;
  const onLine = nodesOf(root, holdsLine).filter((node) => node.text && node.line === symbol.line);
  // A constructor or a default export is not always written with its name.
  const name =
    onLine.find(({ text }) => text === symbol.name || text === `$${symbol.name}`) ??
    (symbol.kind === "function" || symbol.kind === "class" ? onLine[0] : undefined);
  const isBeyond = ({ role, line, lastLine, children }: Tree) =>
    role === "block" || children[0]?.text === "{" || line < symbol.start || lastLine > symbol.end;
  const node = ancestry(name).find(({ parent }) => !parent || isBeyond(parent));
  if (!name || !node) return undefined;
  const outline = nodesOf(node, (part) => part.role !== "annotation" && !isBody(part) && !isParameterList(part));
  const words = outline.filter(({ start }) => start < name.start).map(({ text }) => text);
  const common = { symbol, node, visibility: words.filter(isVisibility).join(" ") };
  if (symbol.kind === "function") return { ...common, value: [], ...functionIn(outline, name, symbol) };
  const sign = outline.find(({ text, start }) => text === "=" && start > name.start);
  // What one of Rust's cases holds is written as its body.
  const type = outline.find(
    (part) =>
      (isType(part) || (part.field === "body" && part.parent === node)) && part.end <= (sign?.start ?? node.end),
  );
  const value = valueAfter(sign ?? name, node, type);
  return { ...common, type, marks: "", result: "", value, parameters: [], isAsync: false };
}

/** The cases of a union, or else the one type, each spelled without what only its spelling needs. */
export function alternativesOf(type: Tree | undefined): string[] {
  if (!type) return [];
  if (type.text === "None") return ["null"];
  const parts = partsOf(type);
  const has = (sign: string) => type.children.some(({ text }) => text === sign);
  if (has("|") || (parts.length === 1 && /^(type|type_annotation)$/.test(type.kind)))
    return parts.flatMap(alternativesOf);
  if (has("?") && parts.length === 1) return [...alternativesOf(parts[0]), "null"];
  const leaves = leavesOf(type).map(({ text }) => text);
  const isQualifier = (at: number) => [leaves[at], leaves[at + 1]].some((text) => /^(\.|::|\\)$/.test(text ?? ""));
  const words = leaves.filter((_, at) => !isQualifier(at));
  if (words[1] === "[" && /^(Optional|Union)$/.test(words[0] ?? "")) {
    const cases = (parts[1]?.kind === "type_parameter" ? partsOf(parts[1]) : parts.slice(1)).flatMap(alternativesOf);
    return words[0] === "Optional" ? [...cases, "null"] : cases;
  }
  const spelled = words.map((word) =>
    /^(List|Dict|Set|Tuple|Type)$/.test(word) && leaves.includes("[") ? word.toLowerCase() : word,
  );
  return [
    spelled
      .join(" ")
      .replace(/ (?=\W)|(?<=\W) /g, "")
      .replaceAll("'", '"'),
  ];
}

/** Whether this value is a name, such as `LIMIT` or `Mode.FAST`, and no literal. */
export function isReference(value: Tree): boolean {
  const leaves = leavesOf(value).map(({ text }) => text);
  return leaves.every(
    (text) => /^([A-Za-z_$]\w*|\.|::)$/.test(text) && !/^(true|false|null|nil|none|undefined)$/i.test(text),
  );
}

/** Whether its declared result is a promise. */
export function isPromised({ type }: Declaration): boolean {
  return leavesOf(type ?? []).some(({ text }) => PROMISE.test(text));
}

/** The cases of what it declares that it gives, once that is awaited. */
export function awaitedCases(declaration: Declaration): string[] {
  const { type } = declaration;
  const list = isPromised(declaration) && nodesOf(type ?? []).find(({ kind }) => kind.startsWith("type_argument"));
  return alternativesOf(list ? partsOf(list)[0] : type);
}

function functionIn(outline: Tree[], name: Tree, symbol: CodeSymbol) {
  const own = outline.find(({ role, end }) => role === "function" && end > name.start) ?? name.parent;
  const body = own?.children.find(isBody);
  const heading = outline.filter(({ start }) => start < (body?.start ?? Infinity));
  const lists = heading.filter(isParameterList);
  // Swift's parameters stand among the function's own children.
  const signs = own?.children.map(({ text }) => text) ?? [];
  const loose = signs.includes("(") ? own?.children.slice(signs.indexOf("("), signs.indexOf(")")) : [];
  const items = lists.length > 0 ? lists.flatMap((list) => (list.text ? list : list.children)) : (loose ?? []);
  const holder = ancestry(lists[0]?.parent ?? own).find(({ field }) => field !== "declarator");
  const type =
    childAt(holder, ...RESULT_FIELDS) ?? holder?.children.findLast((part) => isType(part) && part.start > name.start);
  const stars = heading.filter(
    ({ text, parent, start }) => start < name.start && parent?.field === "declarator" && MARK.test(text),
  );
  const marks = stars.map(({ text }) => text).join("");
  const written = type
    ? sourceOf(type)
        .replace(/^[:|\s]+/, "")
        .replace(/\s+/g, " ")
    : "";
  const clause = heading.find(({ kind }) => kind === "throws");
  return {
    type,
    marks,
    result: clip(`${written} ${marks}`.trim(), LONGEST_NAME),
    parameters: parametersIn(items, symbol),
    throws: clause && partsOf(clause).flatMap(alternativesOf).sort(),
    isAsync: heading.some(({ text }) => text === "async"),
    body,
  };
}

function parametersIn(nodes: Tree[], { file, reach }: CodeSymbol): Parameter[] {
  const items: Tree[][] = [[]];
  for (const node of nodes)
    if (node.text === "," || node.text === "(") items.push([]);
    else if (node.text !== ")" && node.role !== "annotation") items.at(-1)?.push(node);
  const parameters: Parameter[] = [];
  let isByNameOnly = false;
  for (const item of items.filter(({ length }) => length > 0)) {
    const written = sourceOf(item[0] as Tree, item.at(-1));
    if (written === "/") for (const earlier of parameters) earlier.label = undefined;
    const isReceiver = /^(self|cls)\b/.test(written) ? reach === "member" : /^this\b|^[&'\w ]*\bself$/.test(written);
    if (!/^(\/|\*|void)$/.test(written) && !(isReceiver && parameters.length === 0))
      for (const parameter of namedIn(item, file.language?.passesByName ?? false)) {
        const isKeyword = isByNameOnly || parameter.marks === "**" || item[0]?.kind === "keyword_parameter";
        parameter.position = isKeyword ? undefined : parameters.length;
        parameters.push(parameter);
      }
    isByNameOnly ||= /^(\*|vararg )/.test(written);
  }
  return parameters;
}

/** One, but for Go's `a, b int`. */
function namedIn(item: Tree[], passesByName: boolean): Parameter[] {
  const parts = item.flatMap((node, at) =>
    node.children.length > 0 && item[at - 1]?.text !== "=" && !isType(node) ? node.children : node,
  );
  const isKeyword = item[0]?.kind === "keyword_parameter";
  const sign = parts.findIndex(({ text }) => text === (isKeyword ? ":" : "="));
  const [declared, fallback] = sign < 0 ? [parts] : [parts.slice(0, sign), parts[sign + 1]];
  const type = declared.find(isType);
  const rest = nodesOf(declared, (node) => node !== type && node.role !== "annotation" && !isPattern(node));
  const marks = rest.flatMap(({ text }) => (MARK.test(text) ? text : [])).join("");
  const isRest = /\.\.\.|params|vararg/.test(marks) || /^\*/.test(sourceOf(item[0] as Tree));
  const common = {
    type,
    marks,
    fallback,
    isOptional: isRest || Boolean(fallback) || rest.some(({ text }) => text === "?"),
  };
  const pattern = rest.find(isPattern);
  if (pattern) {
    const holder: Parameter = { ...common, name: "" };
    holder.keys = partsOf(pattern).map((key) => {
      const name = leavesOf(key).find(({ kind }) => kind)?.text ?? "";
      return {
        name,
        label: name,
        marks: "",
        isOptional: true,
        holder,
        fallback: childAt(childAt(key, "value") ?? key, "right"),
      };
    });
    const [open, close] = [pattern.children[0]?.text, pattern.children.at(-1)?.text];
    return [
      Object.assign(holder, {
        name: clip(`${open} ${holder.keys.map(({ name }) => name).join(", ")} ${close}`, LONGEST_NAME),
      }),
    ];
  }
  const names = rest.filter((node) => node.role === "name" && node !== type);
  const own = names.filter(
    (name, at) =>
      name.field !== "external_name" &&
      (siblingOf(name, -1)?.text === "," || at === 0 || names[at - 1]?.field === "external_name"),
  );
  if (own.length === 0) return [{ ...common, name: clip(sourceOf(item[0] as Tree, item.at(-1)), LONGEST_NAME) }];
  const label =
    (isKeyword || passesByName) && !isRest && names[0]?.text !== "_" ? names[0]?.text.replace("$", "") : undefined;
  return own.map(({ text }) => ({ ...common, name: text.replace(/^\$(?=.)/, passesByName ? "" : "$$"), label }));
}

/** The largest parts after `sign` that hold no function, since a function's edits are its own. */
function valueAfter(sign: Tree, node: Tree, type: Tree | undefined): Tree[] {
  const isApart = (part: Tree) =>
    part === type ||
    part.role === "function" ||
    part.role === "annotation" ||
    part.field === "tag" ||
    ACCESSOR.test(part.kind);
  const partsIn = (part: Tree): Tree[] => {
    if (part.end <= sign.end || isApart(part) || /^[:;,]$/.test(part.text)) return [];
    return part.start >= sign.end && !nodesOf(part).some(isApart) ? [part] : part.children.flatMap(partsIn);
  };
  return partsIn(node);
}

function isBody({ field, kind, role }: Tree): boolean {
  return field === "body" || kind === "function_body" || (role === "block" && kind !== "file");
}

function isParameterList({ field, kind }: Tree): boolean {
  return field === "parameters" || field === "parameter" || kind === "function_value_parameters";
}

function isType({ field, kind }: Tree): boolean {
  return field === "type" || /^type_annotation$|_type$/.test(kind);
}

function isPattern({ field, children }: Tree): boolean {
  return field === "pattern" && /^[{[(]$/.test(children[0]?.text ?? "");
}
