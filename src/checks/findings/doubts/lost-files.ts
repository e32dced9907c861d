// The ways in which a file that the change deletes or moves may still be there when the program is built.

import { posix } from "node:path";
import { isGitIgnored } from "../../../files/git-ignore.ts";
import type { Language } from "../../../languages/language.ts";
import { isImport } from "../../../languages/line-looks.ts";
import { folderOf, foldersAbove, joinPath, stemOf } from "../../../languages/paths.ts";
import { isGenerated } from "../../../repo/file-kinds.ts";
import { wholeWord } from "../../../text/words.ts";
import type { Place, SourceFile } from "../../../workspace/source-file.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { UNPARSED_SOURCE } from "./added-code.ts";
import { type Doubts, LIKELY, possible, UNCHECKED } from "./doubt.ts";
import { isUnloaded } from "./unloaded.ts";

const PLATFORM = /\.(ios|android|native|web|browser|node|electron|windows|macos|desktop)\.\w+$/;
export const GENERATED_NAME = /[._-](gen|generated|g|designer)\.\w+$|(^|\/)_*(gen|generated)_*\//i;
const SAME_BUILD = /\b(replace|workspace|ProjectReference|project\(|dependsOn|file:|link:)|<parent>|\.\.\//;
const LOCAL_DEPENDENCY = /\b(workspace|file|link|portal):|\bpath\s*[:=]/;

/** The build may make it, or take a variant of it. */
export function doubtsOfLostFile(inquiry: Inquiry, path: string): Doubts {
  if (isGitIgnored(path, inquiry.workspace.after)) return [LIKELY];
  const { before, changes } = inquiry.workspace;
  const stem = joinPath(posix.dirname(path), stemOf(path));
  const variants = changes
    .filter(({ status }) => status === "added" || status === "renamed")
    .map((change) => change.path)
    .filter((other) => other.startsWith(`${stem}.`) || other.startsWith(`${stem}/index.`));
  const isMoved = changes.some(({ status, basePath }) => status === "renamed" && basePath === path);
  const bytes = before.files.get(path)?.bytes;
  return [
    !isMoved && ((bytes && isGenerated(path, bytes)) || GENERATED_NAME.test(path)) && UNCHECKED,
    variants.some((other) => PLATFORM.test(other) || UNPARSED_SOURCE.test(other)) && LIKELY,
    variants.length > 0 &&
      inquiry.workspace.mentions("moduleSuffixes").size > 0 &&
      possible(`the build takes ${variants[0]}`),
  ];
}

/** An import that is not relative is looked for along a search path, which the build or a dependency may fill. */
export function doubtsOfImport(inquiry: Inquiry, { file, line }: Place, specifier: string): Doubts {
  const { workspace } = inquiry;
  const { language } = file;
  const attributeAbove = /^\s*#\[.*\]\s*$/.exec(file.codeOn(line - 1))?.[0] ?? "";
  if (/^\s*#\[.*\bpath\s*=/.test(attributeAbove + file.line(line))) return [LIKELY];
  if (!language || specifier.startsWith(".") || language.checks.importsStayInside) return [];
  if (language.checks.relativeImport?.test(file.line(line))) return [];
  const isOnlyBeside =
    language.checks.relativeImport &&
    !workspace.modules.findLost(language, (modules) => modules.resolve(specifier, ""));
  const [root = ""] = /^(@[^/]+\/)?[^./]+/.exec(specifier) ?? [];
  const isRootLost =
    root === specifier || workspace.modules.findLost(language, (modules) => modules.resolve(root, file.path));
  // Code that runs at load time may enter a module under the old name.
  const last = new RegExp(`["'.]${wholeWord(specifier.split(/[./]/).at(-1) ?? specifier)}["']`);
  const isRegistered = inquiry.added.unread.some(
    ({ code, language: own }) =>
      own === language && last.test(code) && !isImport(code) && /module|cache|alias/i.test(code),
  );
  const tail = new RegExp(
    `/${wholeWord(specifier).replaceAll("\\.", "[./]")}(\\.\\w+|/(${language.indexStems.join("|")})\\.\\w+)?$`,
  );
  const elsewhere = [...workspace.after.files.keys()].find(
    (path) => tail.test(`/${path}`) && workspace.languageAt(path),
  );
  return [
    isRootLost && language.library.modules?.has(root) && LIKELY,
    ...doubtsFromDependencies(inquiry, language, isRootLost ? root : specifier),
    isRegistered && LIKELY,
    isPublishedDependency(inquiry, file.path, root) && LIKELY,
    isOnlyBeside && possible("it means another file on the search path"),
    elsewhere && possible(`the search path leads to ${elsewhere}`),
  ];
}

/** A library may take the place of the project's own code. `word` is what the library would be called. */
export function doubtsFromDependencies({ workspace, edits }: Inquiry, language: Language, word: string): Doubts {
  const named = new RegExp(wholeWord(word).replace(/[_-]/g, "[_-]"), "i");
  const asks = (line: string) => named.test(line) && !LOCAL_DEPENDENCY.test(line);
  const manifests = [...workspace.after.files.keys()].filter((path) => language.checks.manifests?.test(path));
  return manifests.map((path) => {
    const { head, added = new Set<number>() } = edits.fileAt(path) ?? {};
    if ([...added].some((line) => asks(head?.line(line) ?? ""))) return LIKELY;
    const mayServe = added.size > 0 || workspace.after.text(path)?.split("\n").some(asks);
    return mayServe && possible(`${path} brings it in`);
  });
}

/** The user may be built apart from `home`, against a released version of it, or not be built at all. */
export function doubtsOfBuild(inquiry: Inquiry, user: SourceFile, home: string): Doubts {
  const { workspace } = inquiry;
  const { path, language } = user;
  const own = foldersAbove(path).filter((folder) => folder !== "" && !home.startsWith(`${folder}/`));
  const manifest = /example|sample|demo/i.test(path)
    ? [...workspace.after.files.keys()].find(
        (other) => own.includes(folderOf(other)) && language?.checks.manifests?.test(other),
      )
    : undefined;
  const isHeader = language?.prototypes && /\.(h\w*|inl|ipp|tcc)$/.test(path);
  const isIncluded = () => [...workspace.mentions(posix.basename(path)).keys()].some((other) => other !== path);
  return [
    manifest &&
      !SAME_BUILD.test(workspace.after.text(manifest) ?? "") &&
      possible(`${manifest} asks for a released version`),
    isHeader && path !== home && !isIncluded() && possible("nothing includes this header"),
    isUnloaded(inquiry, user) && possible("nothing loads this file"),
  ];
}

/** An example or a website may ask for a released version of the package that it lies beside. */
function isPublishedDependency({ workspace }: Inquiry, importer: string, name: string): boolean {
  const folder = foldersAbove(importer).find((above) => workspace.after.files.has(joinPath(above, "package.json")));
  const isWorkspace = workspace.after.text("package.json")?.includes('"workspaces"');
  const lines = workspace.after.text(joinPath(folder ?? "", "package.json"))?.split("\n") ?? [];
  return !isWorkspace && lines.some((line) => line.includes(`"${name}": `) && /: "([~^]?\d|latest)/.test(line));
}
