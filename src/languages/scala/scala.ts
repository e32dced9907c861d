// The rules of Scala.

import type { Grammar } from "../../syntax/grammar.ts";
import { JVM_MANIFESTS, JVM_TYPE_EXPORTS, jvmModules } from "../java/java.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";

const grammar: Grammar = { parser: "scala", queries: ["scala"], selfNames: ["this"], superNames: ["super"] };

export const scala: Language = {
  name: "scala",
  family: "jvm",
  grammars: { ".scala": grammar, ".sc": grammar },
  // `Name(...)` runs the object's `apply`.
  constructorName: "apply",
  returnsLastValue: true,
  passesByName: true,
  bareMembers: "methods",
  overloads: true,
  lendsMembers: { holder: /\bimplicit\b|\w(Ops|Syntax)\b/, look: () => /\bextension\b|\bimplicit\b.*\bclass\b/ },
  indexStems: ["package"],
  library: {
    markers: wordSet("Serializable Cloneable"),
    wrappers: wordSet("Any AnyRef"),
    itemMethods: wordSet("apply getOrElse maxBy minBy next"),
    viewMethods: wordSet("drop filter filterNot find orElse sortBy take"),
    standIn: /\b(type|val) .*= *(_root_\.)?(scala|java\.lang)\./,
    globals: wordSet(
      "assert identity implicitly require summon Either LazyList Left List Map Option Right Seq Set Stream Vector",
    ),
    members: wordSet(`
      apply close collect contains copy equals exists filter flatMap foreach get getOrElse hashCode head isEmpty iterator last
      length map mkString name nonEmpty read size toList toSeq toString value write + - ++ :: == != && || < > ->`),
  },
  modules: scalaModules,
  memberDeclaration: (word) =>
    new RegExp(`\\b(def|val|var|object|type|given)\\s+${word}|\\bcase\\s+class\\s.*${word}\\s*:`),
  topDeclaration: (word) =>
    new RegExp(`\\b(class|trait|object|enum)\\s+${word}|^ {0,2}(\\w\\S* )*(def|val|var|type|given)\\s+${word}`),
  extensionDeclaration: (word) => new RegExp(`\\bextension\\b.*:\\s*${word}`),
  checks: {
    // A package is imported at the top of a file, and a value mostly inside a block.
    memberImport: /^\s+import |^import .*\b[A-Z]\w*\./,
    hidesConstructor: /\bdef (this|apply)\b|\bobject \w+\s+extends\b/,
    surplus: { unless: "the arguments are packed into a tuple" },
    overriding: { mark: /\boverride\b/ },
    catchAlls: ["selectDynamic", "applyDynamic"],
    generators: [{ mark: /^\s*export\s/m }],
    exports: JVM_TYPE_EXPORTS,
    manifests: JVM_MANIFESTS,
    isApproximate: true,
  },
};

/** A package object is one more clause, and each clause of a chain opens its package. */
function scalaModules(project: ProjectView): ModuleResolver {
  const start = (path: string) => project.start(path).replace(/^package\s+object\b/m, "package");
  const packages = jvmModules({ ...project, start });
  return {
    ...packages,
    ambient(path) {
      const clauses = Array.from(start(path).matchAll(/^package\s+([\w.]+)/gm), ([, name]) => name);
      const opened = clauses.map((_, dropped) => clauses.slice(0, clauses.length - dropped).join("."));
      return [...new Set([...opened, ...(packages.ambient?.(path) ?? [])])];
    },
  };
}
