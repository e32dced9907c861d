// The rules of Kotlin.

import { indentOf } from "../../syntax/blocks.ts";
import { type Body, bracedBodies } from "../../syntax/bodies.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { JVM_MANIFESTS, JVM_TYPE_EXPORTS, jvmModules } from "../java/java.ts";
import { type Language, wordSet } from "../language.ts";
import { namesInJava } from "./java-view.ts";

const grammar: Grammar = {
  parser: "kotlin",
  queries: ["kotlin"],
  selfNames: ["this"],
  superNames: ["super"],
  bodies: functionBodies,
  startsStatement: ["+", "-"],
  prepare: endLastMembers,
  unoptimised: true,
};

export const kotlin: Language = {
  name: "kotlin",
  family: "jvm",
  grammars: { ".kt": grammar, ".kts": grammar },
  constructorName: "constructor",
  passesByName: true,
  bareMembers: "methods",
  overloads: true,
  seesGettersAsProperties: true,
  lendsMembers: { look: (word) => new RegExp(`\\b(fun|val|var)\\s[^=\\n]*\\.${word}`), isBare: true },
  otherNames: namesInJava,
  givesOwner: ({ file, line }, { name }) => name === "INSTANCE" && /\bobject\b/.test(file.lines[line - 1] ?? ""),
  indexStems: [],
  library: {
    markers: wordSet("Serializable Cloneable"),
    wrappers: wordSet("Any"),
    itemMethods: wordSet(
      "find first firstOrNull get getOrElse getOrNull getOrPut getValue last lastOrNull next removeLast single singleOrNull",
    ),
    viewMethods: wordSet(
      "asSequence distinct drop filter filterNot filterNotNull orEmpty reversed sorted sortedBy take toList toMutableList toSet",
    ),
    passingMethods: wordSet("also apply takeIf takeUnless"),
    globals: wordSet(
      "ArrayDeque AutoCloseable Lazy Pair Regex Result Sequence Triple UByte UInt ULong buildList buildMap buildSet",
    ),
    unlistedGlobals: /^[a-z]|^Jvm[A-Z]/,
    standIn: /\b(expect|actual) [\w ]*\b(class|interface|typealias)\b|\btypealias .*= *(kotlin|java\.lang)\./,
    members: wordSet(`
      add also any append apply clear close contains copy entries equals filter first forEach get hashCode invoke isEmpty isNotEmpty
      joinToString key last length let map message name remove run set size to toList toString value valueOf values`),
  },
  modules: jvmModules,
  memberDeclaration: (word) => new RegExp(`\\b(fun|val|var)\\s+([^=(]*[.>]\\s*)?${word}`),
  topDeclaration: (word) =>
    new RegExp(`^(?=\\S)[^=/]*\\b(class|interface|object|typealias|fun|val|var)\\s+(<.*>\\s*)?${word}`),
  extensionDeclaration: (word) => new RegExp(`\\b(fun|val|var)\\s[^=(]*${word}[^=(]*\\.`),
  checks: {
    bareNames: { needlessImport: /\b(kotlin|java\.(lang|util))\.(\w+\.)?\w+$|\.[A-Z]\w*\./, unsureImport: /./ },
    hidesConstructor: /\bfun (<.*> )?invoke\b|\b(expect|actual) |\bcompanion object\b.*:/,
    lambdaReceivers: {
      plainTakers: wordSet(`
        all also any associate associateBy count filter filterNot find first firstOrNull flatMap fold forEach forEachIndexed
        getOrElse getOrPut groupBy lazy let map mapIndexed mapNotNull mapValues none onEach repeat sortedBy sumOf synchronized
        takeIf takeUnless use withLock`),
      plainParameter: /^(?!.*\.\().*\) *->/,
    },
    borrowsDefaults: /\b(actual|override)\b/,
    overriding: { mark: /\boverride\b/, isRequired: true },
    generators: [
      { mark: /@(Serializable|Parcelize)\b/, names: /^(serializer|describeContents|writeToParcel|CREATOR)$/ },
    ],
    exports: JVM_TYPE_EXPORTS,
    manifests: JVM_MANIFESTS,
    isApproximate: true,
  },
};

/** A class's header may end in `) {` too, and its members belong in the outline. */
function functionBodies(lines: readonly string[]): Body[] {
  return bracedBodies(lines).filter(({ first }) => {
    const indent = indentOf(lines[first - 2] ?? "");
    const header = lines
      .slice(Math.max(0, first - 40), first - 1)
      .findLast((line) => indentOf(line) === indent && !/^\s*[){]/.test(line));
    return /\bfun\s[^=]*\(/.test(header ?? "") && !/\bobject\b/.test(lines[first - 2] ?? "");
  });
}

/** The grammar wants a line break or a semicolon after a class's last member, as in `class A { val b = 1 }`. */
function endLastMembers(text: string): string {
  return text.replace(/^.* \}\r?$/gm, (line) =>
    /\b(class|interface|object)\b[^{]*\{.*\b(fun|val|var)\b/.test(line)
      ? line.replace(/(?<![;{]) \}(\r?)$/, ";}$1")
      : line,
  );
}
