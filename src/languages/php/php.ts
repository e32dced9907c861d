// The rules of PHP.

import { bracedBodies } from "../../syntax/bodies.ts";
import { composer } from "../ecosystems.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";
import { namespaceModules } from "../namespaces.ts";
import { folderOf, joinPath } from "../paths.ts";

export const php: Language = {
  name: "php",
  grammars: {
    ".php": {
      parser: "php",
      queries: ["php"],
      selfNames: ["$this", "self", "static"],
      superNames: ["parent"],
      bodies: bracedBodies,
      // A body is parsed with the rest of its file blanked, the opening tag included.
      prepare: (text) => (text.startsWith("\n") && !/^\s*<\?/m.test(text) ? `<?php${text}` : text),
    },
  },
  interpreters: /^php/,
  constructorName: "__construct",
  implicitNull: "null",
  passesByName: true,
  bareMembers: "nowhere",
  indexStems: [],
  library: {
    unlistedGlobals: /^(str|array_|mb_|is_|json_|hash_|random_|get_|ctype_|iterator_|password_|[fi]\w*div$)/,
    members: wordSet(
      "add cases count current format from get getCode getIterator getMessage getName getValue has next set setValue tryFrom write",
    ),
  },
  modules: phpModules,
  memberDeclaration: (word) =>
    new RegExp(`\\bfunction &?${word}|^\\s*(\\w+ )*(const (\\S+ )?|case )${word}\\s*[=;]|\\$this->${word}\\s*=[^=]`),
  topDeclaration: (word) =>
    new RegExp(`^\\s*(\\w+ )*(class|interface|trait|enum|const) ${word}|^\\s*function &?${word}`),
  checks: {
    ecosystem: composer,
    exports: {},
    bareNames: { needlessImport: /^\s*use (function |const |\\?\w+;)/, unsureImport: /./ },
    hidesConstructor: /\b__construct as\b/,
    surplus: { unless: "the extra arguments are meant to be ignored", isReadBy: /\bfunc_(get_args?|num_args)\(/ },
    // A trait's method may be taken under another name.
    generators: [{ mark: /^\s+use [\w\\, ]+\s*\{/m }],
    catchAlls: ["__call", "__callStatic", "__get"],
    overriding: { mark: /#\[\\?Override\]/ },
    assignsMembers: /./,
    manifests: /(^|\/)(composer\.json)$/,
    importsOnlyName: true,
  },
};

const dotted = (name: string) => name.replaceAll("\\", ".").replace(/^\./, "");

function phpModules(project: ProjectView): ModuleResolver {
  const declared = (start: string) =>
    Array.from(start.matchAll(/^(?:<\?php\s.*?)?namespace\s+([\w\\]+)/gm), ([, name = ""]) => dotted(name));
  const modules = namespaceModules(project, { files: /\.php$/, declared });
  return {
    ...modules,
    expected: (specifier, importer) =>
      specifier.endsWith(".php") ? { path: joinPath(folderOf(importer), specifier) } : undefined,
    // A qualifier may be whole, start with an imported name, or continue the file's own namespace.
    resolve(specifier, importer) {
      if (specifier.endsWith(".php"))
        return [joinPath(folderOf(importer), specifier)].find((path) => project.has(path));
      const name = dotted(specifier);
      const whole = modules.resolve(name, importer);
      if (whole !== undefined) return whole;
      const start = project.start(importer);
      const [head, ...rest] = name.split(".");
      const imported = Array.from(start.matchAll(/^use\s+([\w\\]+)(?:\s+as\s+(\w+))?;/gm)).find(
        ([, path = "", alias]) => (alias ?? path.split("\\").at(-1)) === head,
      )?.[1];
      return modules.resolve((imported ? [dotted(imported), ...rest] : [declared(start)[0], name]).join("."), importer);
    },
  };
}
