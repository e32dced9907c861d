// The rules of C#.

import { bracedBodies } from "../../syntax/bodies.ts";
import { type Language, wordSet } from "../language.ts";
import { blankDirectives } from "./directives.ts";
import { csharpModules } from "./modules.ts";
import { toolkitNames } from "./toolkit.ts";

export const csharp: Language = {
  name: "csharp",
  grammars: {
    ".cs": {
      parser: "csharp",
      queries: ["csharp"],
      selfNames: ["this"],
      superNames: ["base"],
      bodies: bracedBodies,
      prepare: blankDirectives,
    },
  },
  constructorName: "constructor",
  passesByName: true,
  bareMembers: "methods",
  overloads: true,
  binding: {
    // An extension may also be called as the static method that it is.
    passesReceiver: ({ isThroughType, isBare, receiver }) => receiver !== undefined && (isThroughType || isBare),
    omissible: /\[ (\S+ , )*Optional\b/,
  },
  lendsMembers: { look: (word) => new RegExp(`${word}(<.*>)?\\(\\s*this\\s|^\\s*extension[(<]`, "m") },
  otherNames: toolkitNames,
  indexStems: [],
  library: {
    markers: wordSet("object IAsyncDisposable IComparable IDisposable IEquatable"),
    wrappers: wordSet("Task ValueTask Nullable Object"),
    itemMethods: wordSet(
      "Dequeue ElementAt Find First FirstOrDefault GetOrAdd GetValueOrDefault Last LastOrDefault Peek Pop Single SingleOrDefault",
    ),
    viewMethods: wordSet(
      "AsEnumerable Concat Distinct OrderBy OrderByDescending Reverse Skip Take ThenBy ToArray ToList Where",
    ),
    // A project may import whole namespaces into every file.
    unlistedGlobals: /./,
    members: wordSet(`
      Add Any Append Clear Close Contains ContainsKey Count Dispose Equals Flush Format GetEnumerator GetHashCode GetType Invoke Key
      Length Message Name Read Remove Select ToArray ToList ToString TryGetValue Value Where Write WriteLine`),
  },
  modules: csharpModules,
  memberDeclaration: (word) =>
    new RegExp(
      `^\\s+(?!return |new |throw |else |await |var )[\\w[(][^=]*[\\w>\\])?] ([\\w.<>]+\\.)?${word}\\s*([(<;={]|$)`,
    ),
  topDeclaration: (word) =>
    new RegExp(`\\b(class|interface|enum|record|struct)\\s+${word}|\\bdelegate\\s.*\\s${word}\\s*[(<]`),
  extensionDeclaration: (word) =>
    new RegExp(
      `\\bpartial\\s+(\\w+\\s+){1,2}${word}|(\\(|^)\\s*this\\s+[\\w. ]*${word}|\\bwhere\\s+\\w+\\s*:\\s*${word}|^\\s*extension[(<].*${word}`,
    ),
  checks: {
    memberImport: /^\s*(global )?using static /,
    hidesConstructor: /\bpartial\b|\b(class|record|struct) \w+[^{;]*\bparams\b/,
    constructsImplicitly: ({ heading, call }) =>
      heading.includes("struct") && call.positional.length + call.keywords.length === 0,
    overriding: { mark: /\boverride\b/, isRequired: true },
    // A source generator, a designer or a markup file writes the other part.
    generators: [{ mark: /\bpartial (class|struct|record)\b/ }],
    manifests: /(^|\/)([\w.]+\.(csproj|props|targets))$/,
    isApproximate: true,
  },
};
