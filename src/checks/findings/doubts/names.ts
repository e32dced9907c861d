// All that may still supply a name which only base declares.

import { ensure } from "../../../collections.ts";
import { areKin } from "../../../languages/language.ts";
import { stemOf } from "../../../languages/paths.ts";
import { fold } from "../../../names/family.ts";
import { isPrototype } from "../../../resolve/exports.ts";
import type { ScopeValue, Value } from "../../../resolve/values.ts";
import type { Reference } from "../../../syntax/facts.ts";
import { type CodeSymbol, lineage, type SourceFile } from "../../../workspace/source-file.ts";
import { entityKey, isType, qualifiedName } from "../../../workspace/symbols.ts";
import { hasFileModules, hasPackages, ignoresArity } from "../../shared/language-traits.ts";
import { isScript } from "../inspection/added-lines.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { doubtsFromAddedText } from "./added-code.ts";
import { type Doubts, LIKELY, possible } from "./doubt.ts";
import { doubtsFromExtensions, doubtsOfModule, doubtsOfOwnText, doubtsOfType, typesSearched } from "./holders.ts";
import { doubtsFromDependencies, doubtsOfBuild, doubtsOfLostFile } from "./lost-files.ts";
import { doubtAcrossLanguages, doubtsOfOurReading } from "./misreading.ts";
import { doubtsOfUse, isFallback } from "./precautions.ts";
import { doubtsOfReach } from "./reach.ts";

const BORROWED_CODE =
  /(^|[/_.-])(compat\w*|polyfills?|shims?|backports?|vendor(ed)?|third[_-]?party|core_ext)([/_.-]|$)/i;
const ALIASING = /\b(class_alias|const_set|autoload|define)\b/;
const MAX_ASSIGNING_FILES = 20;

export function doubtsOfName(inquiry: Inquiry, file: SourceFile, reference: Reference, lost: CodeSymbol): Doubts {
  const { workspace } = inquiry;
  const { name, line, receiver, usage } = reference;
  const isMember = lost.reach === "member";
  const holders = receiver || isMember ? typesSearched(inquiry, file, reference) : [];
  return [
    ...doubtsOfUse({ file, line }, name),
    reference.quoted &&
      possible(reference.quoted === "fixture" ? "a plugin supplies it" : "the name is never looked up"),
    file.symbolsNamed(name).some(isPrototype) && possible("a library has one of that name"),
    ...doubtsFromAddedText(inquiry, name, lost.file),
    ...(workspace.after.files.has(lost.file.path) ? [] : doubtsOfLostFile(inquiry, lost.file.path)),
    ...holders.flatMap((holder) => doubtsOfHolder(inquiry, holder, lost)),
    ...(receiver ? [] : doubtsOfBareName(inquiry, file, lost)),
    ...ensure(inquiry.knownDoubts, `name ${name} ${usage} ${!receiver} ${file.path} ${entityKey(lost)}`, () => [
      ...(isMember ? doubtsOfMember(inquiry, reference, lost) : doubtsOfTopName(inquiry, file, lost)),
      ...doubtsOfOurReading(inquiry, file, reference, lost),
    ]),
    doubtAcrossLanguages(file, lost),
    ...doubtsOfBuild(inquiry, file, lost.file.path),
    ...doubtsOfReach(inquiry, file, lost.file),
    (BORROWED_CODE.test(lost.file.path) || mayReopen(lost)) &&
      hasPackages(lost.file.language) &&
      possible("a library has one of that name"),
  ];
}

/** In Ruby a class is opened the same way whether it is new or a library's. A new one has a file of its name. */
function mayReopen(lost: CodeSymbol): boolean {
  const [outermost = lost] = lineage(lost).slice(-1);
  const { language, path } = lost.file;
  return language?.checks.mixesIn === true && isType(outermost) && !fold(path).includes(fold(outermost.name));
}

function doubtsOfHolder(inquiry: Inquiry, holder: Value, lost: CodeSymbol): Doubts {
  const { workspace } = inquiry;
  const { name } = lost;
  if (holder.is === "scope") {
    // A type that is itself gone is reported where it is named.
    const type = holder.file.side === "base" ? holder.file.opener(holder.scope) : undefined;
    if (type && isType(type) && !workspace.counterpartOf(type)) return [LIKELY];
    return [...doubtsOfType(inquiry, holder, name, lost), ...doubtsFromExtensions(inquiry, holder, name, () => true)];
  }
  if (holder.is !== "module") return [LIKELY];
  const submodule = workspace.modules.find(holder.language, (modules) => modules.submodule?.(holder.path, name));
  const file = workspace.open(holder.path);
  return [
    submodule !== undefined && workspace.after.files.has(submodule) && LIKELY,
    ...(file ? doubtsOfModule(inquiry, file, name) : []),
  ];
}

/** With no import to say where it is from, a name may come from the language, or from a library that is imported whole. */
function doubtsOfBareName(inquiry: Inquiry, file: SourceFile, lost: CodeSymbol): Doubts {
  const { name } = lost;
  const { language } = file;
  const isForeign = (values: Value[]) => values.length === 0 || values.some(({ is }) => is === "foreign");
  // In C two declarations of one name would have clashed, so the headers that were already included lack it.
  const importsLibrary =
    (!language?.prototypes ||
      [file, inquiry.workspace.counterpart(lost.file)].some((one) => gainsImport(inquiry, one))) &&
    file.wildcards.some((term) => isForeign(inquiry.resolver.evaluator.valuesOf(term, file)));
  const home = inquiry.workspace.counterpart(lost.file);
  const isOwnFile =
    home === file && lost.reach !== "member" && !language?.checks.isApproximate && hasFileModules(language);
  return [
    language?.library.globals?.has(name) && LIKELY,
    // It only described what the platform has.
    (lost.file.path.endsWith(".d.ts") || lost.file.language?.library.standIn?.test(lost.file.line(lost.line))) &&
      possible("the platform has it"),
    (importsLibrary || isScript(file) || language?.library.unlistedGlobals?.test(name)) &&
      possible("a library has one of that name"),
    // A lambda's receiver, a macro or a file that is included lends its names to the code inside.
    language?.lendsMembers &&
      inquiry.added.definitionsOf(name).some(({ reach }) => reach === "member") &&
      possible("the new one is in scope"),
    ...(isOwnFile ? doubtsOfModule(inquiry, file, name) : []),
    ...(home && language?.prototypes ? doubtsOfOwnText(inquiry, { is: "scope", file: home, scope: 0 }, name) : []),
  ];
}

function doubtsOfTopName(inquiry: Inquiry, user: SourceFile, lost: CodeSymbol): Doubts {
  const { workspace } = inquiry;
  const { name, file: home } = lost;
  const isOneFile = workspace.after.files.has(home.path) && hasFileModules(home.language);
  if (isOneFile || user.language?.checks.importsStayInside) return [];
  const isMadeAtLoad = inquiry.added.unread.some(
    ({ language, code }) => code.includes(name) && areKin(language, home.language) && ALIASING.test(code),
  );
  // A package that spans files may be continued by a library.
  return [
    isMadeAtLoad && LIKELY,
    isFallback(lost) && (inquiry.added.definitionsOf(name).length > 0 ? possible("it is defined another way") : LIKELY),
    ...(home.language && hasPackages(home.language)
      ? doubtsFromDependencies(inquiry, home.language, stemOf(home.path)).map((doubt) =>
          workspace.after.files.has(home.path) ? doubt && possible("a dependency brings it in") : doubt,
        )
      : []),
  ];
}

function doubtsOfMember(inquiry: Inquiry, { usage }: Reference, lost: CodeSymbol): Doubts {
  const { workspace } = inquiry;
  const { name, file, kind } = lost;
  const { language } = file;
  if (!language) return [LIKELY];
  const isDynamic = language.checks.assignsMembers?.test(file.path);
  const isAssigned = () =>
    workspace
      .kinMentioning(name, language)
      .slice(0, MAX_ASSIGNING_FILES)
      .flatMap((path) => workspace.open(path) ?? [])
      .flatMap((other) =>
        other
          .referencesTo(name)
          .filter((use) => use.usage === "write" && use.receiver)
          .map(({ line }) => ({ file: other, line })),
      )
      .map((at) =>
        inquiry.edits.touches(at.file, at.line) ? LIKELY : possible(`the assignment in ${at.file.path} runs first`),
      );
  return [
    // Wrappers such as `Optional<T>` are read as what they hold, so the member may be the wrapper's.
    language.library.members.has(name) && LIKELY,
    // The project only added to a built-in type.
    language.checks.mixesIn && language.library.globals?.has(lost.parent?.name ?? "") && isFallback(lost) && LIKELY,
    isTraitMethod(lost) && possible("a derive or another implementation supplies it"),
    isDeclaredBelow(inquiry, lost) && LIKELY,
    isDynamic && usage === "write" && LIKELY,
    ...(isDynamic ? isAssigned() : []),
    ignoresArity(file) && usage === "read" && kind === "field" && lost.standalone && possible("undefined will do"),
  ];
}

/** The receiver may have been narrowed to a subtype that has the member. */
function isDeclaredBelow(inquiry: Inquiry, lost: CodeSymbol): boolean {
  const { workspace } = inquiry;
  const { name, file } = lost;
  const holder = qualifiedName(lost).split(".").at(-2) ?? name;
  return (file.language ? workspace.filesDeclaring(name, file.language, "memberDeclaration") : [])
    .filter((path) => workspace.mentions(holder).has(path))
    .flatMap((path) => workspace.open(path)?.membersNamed(name) ?? [])
    .some(({ file: home, scope }) => scope !== 0 && isSubtype(inquiry, { is: "scope", file: home, scope }, holder));
}

function isSubtype(inquiry: Inquiry, type: ScopeValue, of: string, depth = 0): boolean {
  const bases = inquiry.resolver.evaluator.basesOf(type).filter((base) => base.is === "scope");
  return (
    depth < 8 &&
    bases.some((base) => base.file.opener(base.scope)?.name === of || isSubtype(inquiry, base, of, depth + 1))
  );
}

function isTraitMethod({ file, scope }: CodeSymbol): boolean {
  const { kind, bases } = file.scope(scope);
  return kind === "extension" && bases.length > 0;
}

function gainsImport({ workspace }: Inquiry, file: SourceFile | undefined): boolean {
  const earlier = file && workspace.counterpart(file);
  return earlier !== undefined && [...(file?.imports ?? [])].some((specifier) => !earlier.imports.has(specifier));
}
