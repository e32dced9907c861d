// The ways in which a file or a name that neither side of the change has may be there when the program is built.

import { posix } from "node:path";
import { isTestPath } from "../../../files/classify.ts";
import { isGitIgnored } from "../../../files/git-ignore.ts";
import { areKin } from "../../../languages/language.ts";
import { anyTopDeclaration } from "../../../languages/line-looks.ts";
import { folderOf, foldersAbove, stemOf } from "../../../languages/paths.ts";
import { moduleNameOf } from "../../../languages/registry.ts";
import type { ModuleValue } from "../../../resolve/values.ts";
import type { Reference } from "../../../syntax/facts.ts";
import { linesFrom, linesWith } from "../../../text/lines.ts";
import { wholeWord } from "../../../text/words.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { UNPARSED_SOURCE } from "./added-code.ts";
import { type Doubts, LIKELY, possible } from "./doubt.ts";
import { doubtsOfModule } from "./holders.ts";
import { GENERATED_NAME } from "./lost-files.ts";

const BUILT_FOLDER =
  /(^|\/)(\.[\w-]+|dist|build|out|target|pkg(?=\/\w+(_bg)?\.(js|wasm)$)|node_modules|vendor|_*gen(erated)?_*)(\/|$)/;
const BUILT_FILE = /[._](pb2?|grpc)\b|_pb2_|(^|\/)(_?version(\.\w+)?|(ui|moc)_\w+\.\w+|config\.h)$|\.(node|wasm|moc)$/;
const BUILD_FILE =
  /(^|\/)(Makefile[\w.]*|GNUmakefile|[Jj]ustfile|Rakefile|Taskfile\.ya?ml|Dockerfile|build\.\w+|[\w.-]*(gen|build)[\w.-]*\.(sh|ya?ml|json|toml))$/;
const SAMPLE_FOLDER =
  /(^|\/)_*(blueprints?|docs?|examples?|fixtures?|samples?|scaffolds?|snippets|stubs|templates?)_*\//i;

/** `path` may lack its ending. `meant` is the file that the import is known to have led to. */
export function doubtsOfAbsentFile(inquiry: Inquiry, user: SourceFile, path: string, meant?: string): Doubts {
  const { workspace } = inquiry;
  const { language } = user;
  const endings = Object.keys(language?.grammars ?? {});
  const stem = endings.includes(posix.extname(path)) ? path.replace(/\.\w+$/, "") : path;
  const name = posix.basename(stem);
  // Files that were not read count too, as do links and submodules, behind which anything may lie.
  const isThere = workspace.paths.some(
    (other) =>
      other === path ||
      `${path}/`.startsWith(`${other}/`) ||
      language?.indexStems.some((index) => other.startsWith(`${stem}/${index}.`)) ||
      (other.startsWith(`${stem}.`) && !(language?.prototypes && workspace.languageAt(other))),
  );
  const inside = workspace.paths.filter((other) => other.startsWith(`${stem}/`));
  const isFilledByBuild =
    inside.length > 0 &&
    !inside.some((other) => workspace.after.files.has(other) && areKin(workspace.languageAt(other), language));
  const ending = posix.extname(user.path);
  const spellings = [path, stem + ending, stem + endings[0], `${stem}/${language?.indexStems[0] ?? name}${ending}`];
  if (isThere || isFilledByBuild || spellings.some((one) => isGitIgnored(one, workspace.after))) return [LIKELY];
  if (meant) return [];

  const mayBeSource = (other: string) =>
    stemOf(other) === stemOf(path) &&
    !areKin(workspace.languageAt(other), language) &&
    (folderOf(other) === folderOf(path) ||
      UNPARSED_SOURCE.test(other) ||
      (language?.prototypes && !workspace.languageAt(other)));
  const builder = [...workspace.mentions(name).keys()].find(
    (other) =>
      (BUILD_FILE.test(other) || language?.checks.manifests?.test(other)) &&
      new RegExp(`[./"']${wholeWord(name)}[./"']`).test(workspace.after.text(other) ?? ""),
  );
  // Only the folders that it does not share with its user can be a build's.
  const shared = foldersAbove(user.path).find((folder) => folder === "" || path.startsWith(`${folder}/`)) ?? "";
  const rest = path.slice(shared.length);
  const isBuilt = [BUILT_FOLDER, BUILT_FILE, GENERATED_NAME].some((pattern) => pattern.test(rest));
  return [
    (path.startsWith("..") || isBuilt || GENERATED_NAME.test(`${rest}.x`)) && LIKELY,
    workspace.paths.some(mayBeSource) && LIKELY,
    builder && possible(`${builder} makes it`),
    SAMPLE_FOLDER.test(user.path) && possible("this file is only a sample"),
    language?.checks.exports?.isFolder &&
      ignoresSource(inquiry, `${path}/`, ending) &&
      possible("the build generates it"),
    name.startsWith("_") && possible("the build makes it"),
    workspace.mentions("rootDirs").size > 0 && language?.name === "typescript" && possible("rootDirs leads to it"),
  ];
}

/** `files` are the module's own, and those whose names it passes on. */
export function doubtsOfAbsentName(
  inquiry: Inquiry,
  user: SourceFile,
  files: SourceFile[],
  { name, scope }: Reference,
): Doubts {
  const { workspace } = inquiry;
  const [home] = files;
  const rules = home?.language?.checks.exports;
  if (!home || !rules) return [LIKELY];
  const isOpen = (file: SourceFile) =>
    !file.language ||
    file.hasSyntaxErrors ||
    !workspace.isKeptByHand(file.path) ||
    rules.isOpen?.(file.path, file.lines.join("\n")) ||
    (name !== "default" && hasUnreadName(file, name)) ||
    doubtsOfModule(inquiry, file, name).some(Boolean);
  // Along a search path, or by a platform's ending, the import may lead to another file of that name.
  const isNamesake = (path: string) =>
    path !== home.path &&
    path !== user.path &&
    moduleNameOf(path) === moduleNameOf(home.path) &&
    (rules.hasSearchPath || folderOf(path) === folderOf(home.path));
  const looks = [anyTopDeclaration, home.language?.topDeclaration].map((look) => look?.(wholeWord(name)));
  const declares = (path: string) =>
    linesWith(workspace.after.text(path), name).some(
      (line) => /^\w/.test(line) && looks.some((look) => look?.test(line)),
    );
  // Inside a module that is written in place, `super` is the file itself.
  const isNested = (scope: number): boolean =>
    scope > 0 && (user.scope(scope).kind === "namespace" || isNested(user.scope(scope).parent));
  return [
    files.some(isOpen) && LIKELY,
    rules.isLayoutGuessed &&
      (home === user || isNested(scope) || workspace.kinMentioning(name, home.language).some(declares)) &&
      LIKELY,
    [...workspace.mentions(name).keys()].some((path) => isNamesake(path) && workspace.languageAt(path)) && LIKELY,
    rules.hasSearchPath &&
      user.language?.checks.ecosystem?.builtIn?.has(moduleNameOf(home.path)) &&
      possible("it means the standard library's"),
    isTestPath(home.path) && !isTestPath(user.path) && LIKELY,
  ];
}

/** For a module that spans files, to which a generator or a library may add more. */
export function doubtsOfPackage(inquiry: Inquiry, user: SourceFile, use: Reference, module: ModuleValue): Doubts {
  const { workspace } = inquiry;
  const { name, receiver, usage } = use;
  const { language } = module;
  const { holds } = workspace.modules.on("head", language);
  if (!holds) return [!(receiver?.is === "module" && receiver.specifier.startsWith(".")) && LIKELY];
  const rules = language.checks.exports;
  if (usage !== "import" && !rules?.isFolder) return [LIKELY];
  const own = [...workspace.after.files.keys()].filter(
    (path) => areKin(workspace.languageAt(path), language) && holds(module.path, path),
  );
  const word = new RegExp(`(?<![.\\w])${wholeWord(name)}`);
  const isDeclared = (path: string) => {
    const file = workspace.open(path);
    return (
      !file?.language ||
      file.hasSyntaxErrors ||
      hasUnreadName(file, name) ||
      file.declared(0, name, "lexical").length > 0
    );
  };
  const folders = new Set(own.map(folderOf));
  const beside = workspace.paths.filter((path) => folders.has(folderOf(path)));
  const isGenerated = (path: string) =>
    UNPARSED_SOURCE.test(path) ||
    (workspace.languageAt(path) && !workspace.after.files.has(path)) ||
    language.checks.generators?.some(
      ({ mark, isFileWide }) => isFileWide && mark.test(workspace.after.text(path) ?? ""),
    );
  const isInOtherText = [...workspace.mentions(name).keys()].some(
    (path) => !workspace.languageAt(path) && !path.endsWith(".md") && word.test(workspace.after.text(path) ?? ""),
  );
  return [
    (own.length === 0 || own.filter((path) => workspace.mentions(name).has(path)).some(isDeclared)) && LIKELY,
    (beside.some(isGenerated) || isInOtherText) && LIKELY,
    (!rules?.isFolder || ignoresSource(inquiry, module.path, posix.extname(user.path))) &&
      possible("the build generates it, or a library has it"),
  ];
}

/** Git is told to leave out some source in the folder or above it, whose names we cannot know. */
function ignoresSource({ workspace }: Inquiry, folder: string, ending: string): boolean {
  const patternsIn = (above: string) => linesWith(workspace.after.text(posix.join(above, ".gitignore")), ending);
  return foldersAbove(folder)
    .flatMap(patternsIn)
    .some((line) => line.trim().endsWith(ending));
}

/** The file's code has the word where the parser saw neither a use nor a declaration, or assigns to it. */
export function hasUnreadName(file: SourceFile, name: string): boolean {
  const word = new RegExp(wholeWord(name));
  const uses = file.referencesTo(name);
  const read = new Set([...uses, ...file.symbolsNamed(name)].map(({ line }) => line));
  const imported = [...file.imports].filter((specifier) => word.test(specifier));
  const codeOn = (line: number) => imported.reduce((code, one) => code.replace(one, ""), file.codeOn(line));
  return (
    uses.some(({ usage, receiver }) => usage === "write" && !receiver) ||
    linesFrom(1, file.lines.length).some(
      (line) => !read.has(line) && file.line(line).includes(name) && word.test(codeOn(line)),
    )
  );
}
