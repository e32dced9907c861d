// The rules of Java.

import { bracedBodies } from "../../syntax/bodies.ts";
import { fileClasses } from "../kotlin/java-view.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";
import { namespaceModules } from "../namespaces.ts";
import { javaNames, lombokChains } from "./accessors.ts";

export const JVM_MANIFESTS = /(^|\/)(pom\.xml|[\w.]+\.(gradle(\.kts)?|sbt|versions\.toml)|build\.(sc|mill))$/;

const JVM_EXPORTS = {
  builtIn:
    /^(R|BR|BuildConfig|Res|databinding|generated|(Dagger|Hilt|Immutable|AutoValue|Q)_?[A-Z]\w+|\w+(_|Binding|Directions|Args|Grpc|Proto|Impl|Builder))$/,
};

/** Where a package holds functions and values too. Only its types are sure to be found. */
export const JVM_TYPE_EXPORTS = { builtIn: new RegExp(`^[^A-Z]|${JVM_EXPORTS.builtIn.source}`) };

export const java: Language = {
  name: "java",
  family: "jvm",
  grammars: {
    ".java": { parser: "java", queries: ["java"], selfNames: ["this"], superNames: ["super"], bodies: bracedBodies },
  },
  constructorName: "constructor",
  bareMembers: "methods",
  overloads: true,
  seesFilesAsClasses: true,
  otherNames: javaNames,
  givesOwner: lombokChains,
  indexStems: [],
  library: {
    markers: wordSet("AutoCloseable Cloneable Closeable Enum Runnable Serializable"),
    wrappers: wordSet("Object"),
    itemMethods: wordSet(
      "computeIfAbsent get getFirst getLast getOrDefault getValue next orElse orElseGet orElseThrow peek poll pop remove",
    ),
    viewMethods: wordSet("distinct filter findAny findFirst iterator limit skip sorted stream subList toList values"),
    globals: wordSet(`
      ArithmeticException AssertionError IllegalArgumentException IllegalCallerException IllegalStateException
      ReflectiveOperationException RuntimeException UnsupportedOperationException WrongThreadException
      AutoCloseable Deprecated Error Exception FunctionalInterface Iterable MatchException Module Override Process Record Runnable
      Runtime SafeVarargs ScopedValue StackWalker StringBuilder System Thread Void`),
    members: wordSet(`
      add append apply build clear close contains equals flush format get getClass getMessage getName getType getValue hashCode
      isEmpty iterator length name next ordinal put read remove set size toString value valueOf values write`),
  },
  modules: javaModules,
  memberDeclaration: (word) => new RegExp(`^\\s+(?!return |new |throw |else )[\\w@<][^=(]*[\\w>\\]] ${word}\\s*[(;=]`),
  topDeclaration: (word) => new RegExp(`\\b(class|interface|enum|record)\\s+${word}`),
  checks: {
    memberImport: /^\s*import static /,
    exports: JVM_EXPORTS,
    // A nested type or a static member may be inherited.
    bareNames: { needlessImport: /\bjava\.lang\.[A-Z]/, unsureImport: /\bstatic\b|\.[A-Z]\w*\./ },
    hidesConstructor:
      /@(lombok\.)?(\w+ArgsConstructor|Data|Value|(Super)?Builder|StandardException)\b|\brecord \w+[^{]*\.\.\./,
    optionalMethod: /\bnative\b/,
    overriding: { mark: /@Override/ },
    generators: [
      // Lombok
      {
        mark: /@(lombok\.)?(Data|Value\b(?!\(")|Getter|Setter|With|(Super)?Builder|\w+ArgsConstructor|Slf4j|Log4j2?|FieldNameConstants)/,
        names: /^((get|set|is|with)[A-Z]|(constructor|builder|toBuilder|of|log|canEqual|Fields|\w+Builder)$)/,
      },
      { mark: /@(Delegate|Accessors|UtilityClass|StandardException)\b/ },
    ],
    manifests: JVM_MANIFESTS,
  },
};

/** Java also sees each Kotlin file as a class, which is read as a module in its package. */
function javaModules(project: ProjectView): ModuleResolver {
  const packages = jvmModules(project);
  let classes: Map<string, string[]> | undefined;
  const filesOf = (name: string) => {
    classes ??= fileClasses(project);
    return classes.get(name);
  };
  return {
    ...packages,
    filesOf,
    submodule: (parent, name) =>
      packages.submodule?.(parent, name) ?? (filesOf(`${parent}.${name}`) && `${parent}.${name}`),
  };
}

/** Java, Kotlin and Scala share their packages. Scala may spell one as a chain of clauses. */
export function jvmModules(project: ProjectView): ModuleResolver {
  return namespaceModules(project, {
    files: /\.(java|kts?|scala|sc)$/,
    declared(start) {
      const clauses = Array.from(start.matchAll(/^package\s+(?!object\b)([\w.`]+)/gm), ([, name = ""]) =>
        name.replaceAll("`", ""),
      );
      return clauses.length > 0 ? [clauses.join(".")] : [];
    },
  });
}
