// Finds a new file that a package, an image or a build leaves out, though code which it holds now names that file.

import { posix } from "node:path";
import { codeLinesOf, type EditSet } from "../../change/edit-set.ts";
import { classify } from "../../files/classify.ts";
import { pathMatcher } from "../../files/globs.ts";
import { literalsOn } from "../../files/keys.ts";
import { isImport } from "../../languages/line-looks.ts";
import { folderOf, foldersAbove, joinPath, stemOf } from "../../languages/paths.ts";
import { columnsOf } from "../../text/words.ts";
import type { Place } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type IncompleteList, MOST_NEW_FILES } from "./set.ts";

interface Format {
  manifest: RegExp;
  /** Without this, the manifest is another tool's, or lists nothing. */
  sign?: RegExp;
  /** Each match is a part of the list. */
  list: RegExp;
  /** The files that it includes without listing them. */
  unlisted?: RegExp;
  /** What the words of one part cover. By default each is a path or a glob. */
  globs?: (words: string[]) => string[];
  /** The only files that it has to list. The others come along by themselves. */
  governs?: RegExp;
  /** Manifests of such formats add up, so one that lists a file is enough. */
  isPartial?: true;
}

const NOT_PYTHON = /(?<!\.pyi?)$/;
const FORMATS: Format[] = [
  {
    manifest: /(^|\/)package\.json$/,
    list: /(?<="files":\s*\[)[^\]]+/g,
    unlisted: /(?<="(?:main|bin)":\s*)(?:"[^"]+"|\{[^}]*\})/g,
    governs: /(?<!package\.json)$/,
  },
  { manifest: /(^|\/)Cargo\.toml$/, list: /(?<=^include\s*=\s*\[)[^\]]+/gm },
  { manifest: /\.gemspec$/, list: /(?<=\.files\s*(?:\+?=|<<)).*(?:\n(?!\s*(?:\w+\.\w+ *[=("' ]|end\b)).*)*/g },
  {
    manifest: /(^|[/.])(Docker|Container)file(\.(?!dockerignore)[\w-]+)?$/i,
    list: /(?<=^(?:COPY|ADD) )(?!.*--from)(?:.*\\\n)*.*/gm,
    globs: (words) => words.slice(0, -1),
  },
  {
    manifest: /(^|\/)pyproject\.toml$/,
    list: /(?<=\bpackages\s*=\s*\[\s*)\{[^\]]+/g,
    globs: (words) => words.map((word) => `**/${word}`),
    governs: /\.py$/,
  },
  {
    manifest: /(^|\/)(setup\.(py|cfg)|pyproject\.toml)$/,
    sign: /\bsetup\(|\[tool\.setuptools\]|\[options\]/,
    list: /(?<=\b(?:packages|py[-_]modules) *= *)(?:\[[^\]{]+|(?:\n[ \t]+[\w.]+$)+)/gm,
    // Setuptools leaves out the packages below one that is listed.
    globs: (words) => words.flatMap((word) => [`**/${word.replaceAll(".", "/")}/*.py`, `**/${word}.py`]),
    governs: /\.py$/,
  },
  {
    manifest: /(^|\/)MANIFEST\.in$/,
    list: /^(?:graft|(?:recursive-|global-)?include) .*/gm,
    globs: ([command, ...words]) => {
      if (command === "recursive-include") return words.slice(1).map((word) => `${words[0]}/**/${word}`);
      return command === "global-include" ? words.map((word) => `**/${word}`) : words;
    },
    governs: NOT_PYTHON,
    isPartial: true,
  },
  {
    manifest: /(^|\/)(setup\.py|pyproject\.toml)$/,
    list: /(?<=\bpackage[-_]data(?:\s*=\s*\{|\]\n))(?:[^}\n]|\n(?!\[))+/g,
    globs: (words) => words.filter((word) => /[./]/.test(word)).map((word) => `**/${word}`),
    governs: NOT_PYTHON,
    isPartial: true,
  },
  {
    manifest: /(^|\/)(CMakeLists\.txt|meson\.build|Makefile[\w.]*|[\w-]+\.(cmake|mk|pr[io]))$/,
    list: /(?<![\w*-])[\w*-]+\.(?:c|cc|cpp|cxx|o)\b/g,
    globs: (words) => words.map((word) => `**/${stemOf(word)}.*`),
    governs: /\.(c|cc|cpp|cxx)$/,
    isPartial: true,
  },
];
const WORD = /(?:[\w.*/@-]|\{[\w,./-]+\})+/g;

interface ShipList {
  path: string;
  format: Format;
  /** Of its last entry. */
  line: number;
  holds(path: string): boolean;
}

export function incompleteShipLists(edits: EditSet, workspace: Workspace): IncompleteList[] {
  const added = workspace.changes.filter(({ status, path }) => status === "added" && isShipped(path));
  const needed = (added.length > MOST_NEW_FILES ? [] : added).flatMap(({ path }) =>
    placesNaming(path, edits, workspace).map((cause) => ({ path, cause })),
  );
  const lists = needed.length > 0 ? shipLists(workspace) : [];
  return lists.flatMap((list): IncompleteList[] => {
    const { governs = /^/, isPartial } = list.format;
    const helpers = isPartial ? lists.filter(({ format }) => format.isPartial) : [list];
    const holdsUser = (user: string, path: string) =>
      governs.test(user) ? list.holds(user) : holdsNeighbours(list, path, workspace);
    const lacking = needed.find(
      ({ path, cause }) =>
        governs.test(path) && !helpers.some(({ holds }) => holds(path)) && holdsUser(cause.file.path, path),
    );
    const file = lacking && workspace.open(list.path);
    if (!file) return [];
    const { path, cause } = lacking;
    const message = `lists the files to include, and no entry covers the new ${path}, which ${cause.file.path}:${cause.line} names`;
    return [{ of: "shipped-files", file, line: list.line, cause, subject: path, message }];
  });
}

function isShipped(path: string): boolean {
  const { kind, isRecord } = classify(path);
  return kind !== "test" && kind !== "sample" && !isRecord && !/\.md$/.test(path);
}

/** A list of data files does not hold the code that reads them. It is that code's list if it holds data near the file. */
function holdsNeighbours({ holds }: ShipList, path: string, { after }: Workspace): boolean {
  const top = `${path.split("/")[0]}/`;
  return [...after.files.keys()].some((other) => other.startsWith(top) && holds(other));
}

/** In each file of code, the first new line with an import or a string that spells the way to `path`. */
function placesNaming(path: string, edits: EditSet, { after }: Workspace): Place[] {
  const isInNewFolder = () =>
    [...after.files.keys()].every(
      (other) => !other.startsWith(`${folderOf(path)}/`) || edits.fileAt(other)?.change.status === "added",
    );
  return edits.files.flatMap((edited) => {
    const file = edited.head;
    if (!file?.language || file.path === path || !isShipped(file.path)) return [];
    const folder = posix.basename(folderOf(posix.relative(`/${folderOf(file.path)}`, `/${path}`))).replace("..", "");
    const line = codeLinesOf(edited, "head").find((at) => {
      const code = file.codeOn(at);
      const paths = () => literalsOn(code).filter((literal) => !literal.includes(" "));
      const spells = (word: string) =>
        code.includes(word) && columnsOf(word, isImport(code) ? code : paths().join(" ")).length > 0;
      return folder ? spells(folder) && (spells(stemOf(path)) || isInNewFolder()) : spells(stemOf(path));
    });
    return line && !file.isTestAt(line) ? [{ file, line }] : [];
  });
}

function shipLists(workspace: Workspace): ShipList[] {
  const paths = [...workspace.after.files.keys()];
  return FORMATS.flatMap((format) =>
    paths
      .filter((path) => format.manifest.test(path) && isShipped(path))
      .flatMap((path): ShipList[] => {
        const text = workspace.text.linesOf(path).join("\n");
        const parts = [...text.matchAll(format.list)];
        const last = parts.at(-1);
        if (!last || format.sign?.test(text) === false) return [];
        const { globs = (words) => words } = format;
        const unlisted = format.unlisted ? [...text.matchAll(format.unlisted)] : [];
        const entries = [...parts, ...unlisted].flatMap(([part]) => globs(part.match(WORD) ?? []));
        // An image may be built from a folder above its Dockerfile.
        const isRoot = (folder: string) => entries.some((entry) => workspace.after.files.has(joinPath(folder, entry)));
        const root = foldersAbove(path).find(isRoot) ?? folderOf(path);
        const holds = pathMatcher(entries.map((entry) => `/${joinPath(root, entry) || "**"}`));
        const line = text.slice(0, last.index + last[0].trimEnd().length).split("\n").length;
        return [{ path, format, line, holds }];
      }),
  );
}
