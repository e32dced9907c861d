// Finds a service that a constructor newly asks for, where a container registers its other services and none this one.

import { codeLinesOf, type EditedFile } from "../../change/edit-set.ts";
import { bestFirst, unique } from "../../collections.ts";
import { isTestPath } from "../../files/classify.ts";
import { isImport } from "../../languages/line-looks.ts";
import { linesFrom } from "../../text/lines.ts";
import { namesIn } from "../../text/words.ts";
import type { CodeSymbol, SourceFile } from "../../workspace/source-file.ts";
import { isConstructor, isType } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { IncompleteList } from "./set.ts";

/** A file that has one of the `signs` registers services. Some containers make any class unasked, but no interface. */
const CONTAINERS: { signs: string[]; makesClasses?: true }[] = [
  { signs: ["@Module(", "@NgModule(", "providers: ["] },
  { signs: ["AddScoped", "AddSingleton", "AddTransient", "IServiceCollection", ".Services.", "RegisterType"] },
  { signs: ["wire.Build", "wire.NewSet", "fx.Provide", "container.Provide"] },
  { signs: ["@Bean", "<bean", "@Provides", "@Binds", "org.koin.dsl"] },
  { signs: ["providers.Factory", "providers.Singleton", "container.bind", "container.register", "autowire"] },
  { signs: ["AbstractModule", "app->bind", "app->singleton"], makesClasses: true },
];
/** With one of these, a class needs no entry. */
const REGISTERS_ITSELF = [
  /providedIn|@(Component|Service|Repository|Configuration\w*|Mapper|FeignClient|ImplementedBy|Single|singleton)\b/,
  /@Inject\s+(constructor|public|[A-Z]\w*\()|(extends|:) \w+Repository</,
];
const SCANS = /\.Scan\(|RegisterAssemblyTypes|\bresource:/;
/** It may be absent, or is asked for by another name than its type's. */
const NOT_BY_TYPE = /@Optional|@Assisted|@Inject\w*\(\s*[^\s)]|= ?(null|None)\b/;
const INJECTED_FIELD = /@(Inject|Autowired)\b|\binject[(<]/;
const LEAST_REGISTERED = 2;

export function incompleteContainers(edited: EditedFile, workspace: Workspace): IncompleteList[] {
  const { head: file, base } = edited;
  if (!file?.language || isTestPath(file.path)) return [];
  const written = new Set(codeLinesOf(edited, "head"));
  const typesOn = (from: SourceFile, lines: number[]) =>
    unique(lines.flatMap((line) => namesIn(from.codeOn(line)))).filter((name) => /^[A-Z]\w*[a-z]/.test(name));
  const known = base ? typesOn(base, base.symbols.flatMap(linesAsking)) : [];
  const asking = file.symbols.flatMap(linesAsking);
  const newcomers = asking
    .filter((line) => written.has(line) && !NOT_BY_TYPE.test(file.codeOn(line)))
    .flatMap((line) => typesOn(file, [line]).map((name) => ({ name, line })))
    .filter(({ name }) => !known.includes(name) && !file.symbolsNamed(name).some(({ kind }) => kind !== "alias"));
  if (newcomers.length === 0) return [];
  const modules = CONTAINERS.flatMap(({ signs, makesClasses }) =>
    unique(signs.flatMap((sign) => workspace.text.filesWith(sign))).map((path) => ({ path, makesClasses })),
  ).filter(({ path }) => !isTestPath(path) && path !== file.path);
  const spellingsIn = (path: string, name: string) =>
    [name, `New${name}`, `Provide${name}`].filter((word) => workspace.mentions(word).has(path));
  const registers = (path: string, name: string) => spellingsIn(path, name).length > 0;

  return newcomers.flatMap(({ name, line }): IncompleteList[] => {
    if (modules.length === 0 || modules.some(({ path }) => registers(path, name))) return [];
    const classes = file.symbols.filter(({ kind }) => kind === "class");
    // A component may provide it for itself, in its decorator.
    if (classes.some((one) => typesOn(file, linesFrom(one.start, one.line - 1)).includes(name))) return [];
    const service = serviceNamed(name, file, workspace);
    if (!service) return [];
    const own = classes.map((symbol) => symbol.name);
    const others = unique([...typesOn(file, asking), ...own]).filter((other) => typeNamed(other, file, workspace));
    const namedBy = ({ path }: { path: string }) => others.filter((other) => registers(path, other));
    const [module] = bestFirst(modules, (one) => namedBy(one).length);
    if (!module || (module.makesClasses && !service.isInterface && !service.abstract)) return [];
    const [registered, list] = [namedBy(module), workspace.open(module.path)];
    if (!list || registered.length < LEAST_REGISTERED || list.lines.some((text) => SCANS.test(text))) return [];
    const words = registered.flatMap((other) => spellingsIn(list.path, other));
    const counts = list.lines.map((text) =>
      isImport(text) ? 0 : words.filter((word) => namesIn(text).includes(word)).length,
    );
    const message = `names ${registered.join(", ")}, but not ${name}, which ${file.path}:${line} now asks for`;
    const place = { file: list, line: counts.lastIndexOf(Math.max(...counts)) + 1 };
    return [{ of: "services", ...place, cause: { file, line }, subject: name, message, evidence: service }];
  });
}

/** The lines on which a definition asks for services: a constructor's parameters, or a field that is marked so. */
function linesAsking(symbol: CodeSymbol): number[] {
  const { kind, name, file, start, line, signatureEnd } = symbol;
  const isMarked = kind === "field" && linesFrom(start, line).some((at) => INJECTED_FIELD.test(file.codeOn(at)));
  const isMaker =
    kind === "function" && (isConstructor(symbol) || name === symbol.parent?.name || /^New[A-Z]/.test(name));
  const hasParameters = kind === "class" && /\.(kt|cs|scala)$/.test(file.path) && file.codeOn(line).includes("(");
  const closer =
    hasParameters &&
    linesFrom(line, symbol.end).find(
      (at) => /\)[^,(]*$|^\s*\)/.test(file.codeOn(at)) && !/^\s*@/.test(file.codeOn(at)),
    );
  return isMarked || isMaker || hasParameters ? linesFrom(line, Math.max(closer || line, signatureEnd)) : [];
}

function typeNamed(name: string, { language }: SourceFile, workspace: Workspace): CodeSymbol | undefined {
  const declares = (line: string) => /\b(class|interface|type|record) $/.test(line.slice(0, line.indexOf(name)));
  const paths = workspace.kinMentioning(name, language).filter((path) => workspace.text.hasLine(path, name, declares));
  return paths
    .flatMap((path) => workspace.open(path)?.symbolsNamed(name) ?? [])
    .find((one) => isType(one) && one.parent?.kind !== "class");
}

/** The project's own type of that name, unless it or an heir registers itself. */
function serviceNamed(name: string, user: SourceFile, workspace: Workspace): CodeSymbol | undefined {
  const declares = (path: string) =>
    workspace.text.linesWith(path, name).some(({ text }) => /\b(class|interface|implements)\b/.test(text));
  const isMarked = (path: string) =>
    REGISTERS_ITSELF.some((mark) => mark.test(workspace.text.linesOf(path).join("\n")));
  const registersItself = workspace.text
    .filesWith(name)
    .some((path) => path !== user.path && declares(path) && isMarked(path));
  return registersItself ? undefined : typeNamed(name, user, workspace);
}
