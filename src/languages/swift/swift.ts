// The rules of Swift.

import { bracedBodies } from "../../syntax/bodies.ts";
import { swiftPm } from "../ecosystems.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";

const MODIFIERS = "(@\\w+(\\(.*\\))? |\\w+(\\(set\\))? )*";
const KEYWORD = "(func|var|let|class|struct|enum|actor|protocol|typealias|associatedtype)";

export const swift: Language = {
  name: "swift",
  grammars: {
    ".swift": {
      parser: "swift",
      queries: ["swift"],
      selfNames: ["self", "Self"],
      superNames: ["super"],
      unoptimised: true,
      bodies: bracedBodies,
    },
  },
  constructorName: "init",
  undeclaredResult: "Void",
  passesByName: true,
  bareMembers: "methods",
  overloads: true,
  binding: { skipsByLabel: true },
  lendsMembers: { look: () => /\bextension\s/, isBare: true },
  indexStems: [],
  library: {
    markers: wordSet("AnyObject Codable Decodable Encodable Equatable Hashable Sendable"),
    wrappers: wordSet("Any AnyObject Optional"),
    itemMethods: wordSet("first last max min popLast randomElement removeFirst removeLast"),
    viewMethods: wordSet("dropFirst dropLast filter lazy prefix reversed sorted suffix values"),
    unlistedGlobals: /./,
    members: wordSet(`
      append compactMap contains count description encode error failure filter first flatMap forEach hash index init insert isEmpty
      joined key last map name none rawValue remove self some sorted split success value`),
  },
  modules: swiftModules,
  memberDeclaration: (word) =>
    new RegExp(
      `^\\s+${MODIFIERS}(${KEYWORD} \`?${word}|(?=init\\b)${word}[?!]?[(<]|case (\\w+(\\(.*\\))?, )*\`?${word})`,
    ),
  topDeclaration: (word) => new RegExp(`^${MODIFIERS}${KEYWORD} \`?${word}`),
  extensionDeclaration: (word) => new RegExp(`^\\s*${MODIFIERS}extension (\\w+\\.)*${word}`),
  checks: {
    // A struct keeps its memberwise initialiser while every other is written in an extension.
    constructsImplicitly: ({ isWrittenInside }) => !isWrittenInside,
    // The mark is not required: a member replaces a protocol's default without it.
    overriding: { mark: /\boverride\b/ },
    optionalMethod: /^\s*(@objc )?optional |\binit\?/,
    generators: [
      { mark: /\b(Codable|Decodable|Encodable|CaseIterable)\b/, names: /^(CodingKeys|encode|allCases)$/ },
      { mark: /@dynamicMemberLookup\b/ },
    ],
    ecosystem: swiftPm,
    manifests: /(^|\/)(Package\.swift|Podfile)$/,
    isApproximate: true,
  },
};

/** A target is named by its folder. Files outside a package's layout share one, as an app's do. */
function targetOf(path: string): string {
  return /^(.*\/)?(Sources|Tests|Plugins|Examples)\/[^/]+\//.exec(path)?.[0] ?? "/";
}

function swiftModules(project: ProjectView): ModuleResolver {
  const targets = [...new Set(project.paths.filter((path) => path.endsWith(".swift")).map(targetOf))];
  const named = (name: string) => targets.find((target) => `/${target.replaceAll("-", "_")}`.endsWith(`/${name}/`));
  // A lone target may fill `Sources/` with folders of its own, which no manifest then names.
  const manifests = project.paths
    .filter((path) => /(^|\/)Package\.swift$/.test(path))
    .map((path) => project.text(path) ?? "");
  const declared = new Set(
    targets.filter((target) => manifests.some((text) => text.includes(`"${target.split("/").at(-2)}"`))),
  );
  const moduleOf = (path: string) => (declared.has(targetOf(path)) ? targetOf(path) : "/");
  const find = (name: string) => [named(name)].find((target) => target !== undefined && declared.has(target));
  return {
    resolve: find,
    submodule: (_, name) => find(name),
    ambient: (path) => [...new Set([moduleOf(path), "/"])],
    holds: (module, path) => moduleOf(path) === module,
  };
}
