// Breaks real code by its text alone, so that what is chosen owes nothing to the resolver under test.
import { createHash } from "node:crypto";
import { posix } from "node:path";

export interface Breakage {
  kind: "delete" | "move" | "parameter";
  /** A pattern for the word that a rightly placed finding's line must contain. */
  word: string;
  from: string;
  /** New contents by path; null deletes. */
  files: Record<string, string | null>;
}

interface Syntax {
  ending: RegExp;
  /** Captures the indentation and the name of a function whose header is on one line. */
  header: RegExp;
  parameter: string;
  /** Matches a line that needs the module at `path` to stay where it is. */
  importOf(path: string, text: string): RegExp | undefined;
}

const stem = (path: string) => posix.parse(path).name;
const SYNTAX: Record<string, Syntax> = {
  typescript: {
    ending: /\.ts$/,
    header:
      /^(\s*)(?:export (?:async )?function |export const (?=\w+ = (?:async )?\()|(?:(?:public|protected|static|async) )+)(\w+)(?: = (?:async )?)?\(.*\).*\{$/,
    parameter: "extra: number",
    importOf: (path) => new RegExp(`from ['"]\\.[./\\w-]*/${stem(path)}(\\.js)?['"]`),
  },
  python: {
    ending: /\.py$/,
    header: /^(\s*)(?:async )?def (\w+)\(.*\).*:$/,
    parameter: "extra",
    importOf: (path) =>
      new RegExp(`^\\s*from (\\.|[\\w.]*${posix.basename(posix.dirname(path))}\\.)${stem(path)} import `),
  },
  go: {
    ending: /\.go$/,
    header: /^()func (?:\(.*?\) )?(\w+)\(.*\{$/,
    parameter: "extra int",
    importOf: () => undefined,
  },
  java: {
    ending: /\.java$/,
    header: /^(\s*)(?:public|protected) (?:static |final )*[\w<>[\], ?.]+ (\w+)\(.*\).*\{$/,
    parameter: "int extra",
    importOf: (path, text) => new RegExp(`^import ${/^package (.*);/m.exec(text)?.[1]}\\.${stem(path)};`),
  },
  rust: {
    ending: /\.rs$/,
    header: /^(\s*)pub(?:\(\w+\))? (?:async )?fn (\w+)\(.*\).*\{$/,
    parameter: "extra: u8",
    importOf: (path) => new RegExp(`^(pub(\\(\\w+\\))? )?mod ${stem(path)};`),
  },
};

export const endingOf = (language: string) => SYNTAX[language]?.ending ?? /$^/;

const isAside = (path: string) => /test|spec|example|bench|docs/i.test(path);
const isCode = (line: string) => !/^\s*(\/\/|\/?\*|#|>>>)/.test(line);
const shuffled = <T>(items: T[], keyOf: (item: T) => string) =>
  items
    .map((item) => ({ item, key: createHash("sha1").update(keyOf(item)).digest("hex") }))
    .sort((a, b) => a.key.localeCompare(b.key))
    .map(({ item }) => item);

/** Up to `count` breakages of each kind. `seed` chooses them. */
export function breakagesOf(texts: Map<string, string>, language: string, count: number, seed: string): Breakage[] {
  const syntax = SYNTAX[language] as Syntax;
  const sources = [...texts].filter(([path]) => !isAside(path));
  const hasLine = (except: string, word: string, test: (line: string) => boolean) =>
    [...texts].some(
      ([path, text]) =>
        path !== except &&
        text.includes(word) &&
        text.split("\n").some((line) => line.includes(word) && isCode(line) && test(line)),
    );

  const headers = sources.flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => {
      const [, indent = "", name] = syntax.header.exec(line) ?? [];
      return name && /[a-z][A-Z_]./.test(name) ? { path, at, indent, name } : [];
    }),
  );
  const used: typeof headers = [];
  for (const found of shuffled(headers, ({ name }) => seed + name)) {
    const { path, name } = found;
    const declares = new RegExp(
      `(def|fn|func|function|const) ${name}\\b|^\\s*(func \\(.*\\) |(?!return|new|await)[\\w<>[\\]]+ )+${name}\\(|` +
        `^\\s+${name}\\(.*(\\{|\\): .*|\\) [\\w*(].*)$`,
    );
    const declarations = [...texts.values()]
      .filter((text) => text.includes(name))
      .flatMap((text) => text.split("\n").filter((line) => line.includes(name) && declares.test(line)));
    if (declarations.length <= 1 && hasLine(path, name, (line) => new RegExp(`\\b${name}\\(`).test(line)))
      used.push(found);
    if (used.length === 3 * count) break;
  }

  const edit = (
    kind: Breakage["kind"],
    { path, name }: (typeof used)[number],
    change: (lines: string[]) => void,
  ): Breakage => {
    const lines = (texts.get(path) ?? "").split("\n");
    change(lines);
    return { kind, word: name, from: path, files: { [path]: lines.join("\n") } };
  };
  const remove =
    ({ at, indent }: (typeof used)[number]) =>
    (lines: string[]) => {
      const next = lines.findIndex(
        (line, index) => index > at && line.trim() !== "" && line.search(/\S/) <= indent.length,
      );
      const end = next < 0 ? lines.length : next + Number(lines[next]?.trim().startsWith("}"));
      let start = at;
      while (/^\s*(@|#\[|\/\/\/)/.test(lines[start - 1] ?? "")) start--;
      lines.splice(start, end - start);
    };
  const widen =
    ({ at, name }: (typeof used)[number]) =>
    (lines: string[]) => {
      const opening = new RegExp(`(\\b${name}(?: = (?:async )?)?\\()((?:&?(?:mut )?self|cls)\\b,? ?)?(\\))?`);
      const insert = (_: string, open: string, self = "", close = "") =>
        `${open}${self && `${self.replace(/,? ?$/, "")}, `}${syntax.parameter}${close || ", "}`;
      lines[at] = lines[at]?.replace(opening, insert) ?? "";
    };

  const imported = (path: string, text: string) => {
    const pattern = syntax.importOf(path, text);
    const isUnique = sources.filter(([other]) => stem(other) === stem(path)).length === 1;
    return pattern && isUnique && hasLine(path, stem(path), (line) => pattern.test(line));
  };
  const move = (path: string, word: string): Breakage => {
    const text = (texts.get(path) ?? "")
      .replace(/^package ([\w.]+);/m, "package $1.moved;")
      .replace(/^package \w+$/m, "package moved");
    return {
      kind: "move",
      word,
      from: path,
      files: { [path]: null, [posix.join(posix.dirname(path), "moved", posix.basename(path))]: text },
    };
  };
  // Go imports packages, not files, so what breaks is the use of any name that the file declares.
  const declaredIn = (path: string) =>
    Array.from(
      (texts.get(path) ?? "").matchAll(/^(?:func|type|var|const) (?:\(.*?\) )?(\w+)/gm),
      ([, name]) => name,
    ).join("|");
  const moves: Breakage[] =
    language === "go"
      ? [...new Set(used.slice(2 * count).map(({ path }) => path))].map((path) => move(path, declaredIn(path)))
      : [];
  for (const [path, text] of shuffled(sources, ([other]) => seed + other)) {
    if (language !== "go" && moves.length < count && imported(path, text)) moves.push(move(path, stem(path)));
  }
  return [
    ...used.slice(0, count).map((found) => edit("delete", found, remove(found))),
    ...used.slice(count, 2 * count).map((found) => edit("parameter", found, widen(found))),
    ...moves,
  ];
}
