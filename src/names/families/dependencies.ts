// A package that a manifest asks for, and the files that import it. `within` is the ecosystem, and `detail` the version.

import { folderOf } from "../../languages/paths.ts";
import { entriesOf } from "../entries.ts";
import { type Family, type Reader, SCRIPT } from "../family.ts";
import { MANIFESTS, PUBSPEC } from "../manifests.ts";
import { matching } from "../text.ts";

/** Distributions and artifacts whose name does not tell what is imported. */
const IMPORTED_AS = new Map([
  ["attrs", "attr"],
  ["beautifulsoup4", "bs4"],
  ["djangorestframework", "rest_framework"],
  ["opencv_python", "cv2"],
  ["pillow", "pil"],
  ["protobuf", "google"],
  ["scikit_learn", "sklearn"],
  ["com.google.guava:guava", "com.google.common"],
  ["com.google.code.gson:gson", "com.google.gson"],
  ["junit:junit", "org.junit"],
  ["org.projectlombok:lombok", "lombok"],
  ["commons-io:commons-io", "org.apache.commons.io"],
]);
/** Where what is imported starts with the package's name, and may go on. */
const BY_PREFIX = /^(go|maven|nuget)$/;

function importing(within: string, files: RegExp, pattern: RegExp): Reader {
  return { end: "use", files, read: matching(pattern, { within }) };
}

export const dependencies: Family = {
  noun: "package",
  verb: "imports",
  chance: { declaration: 0.01, use: 0.7 },
  readers: [
    ...MANIFESTS,
    importing("pub", /\.dart$/, /^(?:import|export) ["']package:(?!flutter_gen\/)(?<name>\w+)/gm),
    importing("npm", SCRIPT, /\b(?:from |import |(?:require|import)\()["'](?<name>(?:@[\w.-]+\/)?\w[\w.-]*)/g),
    importing("pypi", /\.py$/, /^[ \t]*(?:from|import) (?<name>\w+)/gm),
    importing("go", /\.go$/, /^(?:import |\t)(?:[\w.]+ )?"(?<name>\w+\.[^"]+)"$/gm),
    importing("cargo", /\.rs$/, /(?<![\w:])(?<name>[a-z]\w+)::/g),
    importing("maven", /\.(java|kt|scala)$/, /^import (?:static )?(?<name>[\w.]+)/gm),
    importing("gem", /\.(rb|rake)$/, /^[ \t]*require ["'](?<name>[\w-]+)/gm),
    importing("nuget", /\.cs$/, /^(?:global )?using (?:static )?(?<name>[\w.]+);/gm),
  ],
  keyOf: ({ within = "", name }) => (BY_PREFIX.test(within) ? within : `${within} ${importedAs(name, within)}`),
  searchWords: ({ within, name }) => {
    const word = importedAs(name, within);
    return within === "pypi" ? [word, name.replaceAll("-", "_"), word.toUpperCase()] : [word];
  },
  fit({ within, name, path }, use) {
    const [word, folder] = [importedAs(name, within), folderOf(path)];
    const isPrefix = use.name === word || use.name.startsWith(word + (within === "go" ? "/" : "."));
    // A Go module's next major version is another module.
    if (BY_PREFIX.test(within ?? "") && (!isPrefix || /^\/v\d+(\/|$)/.test(use.name.slice(word.length)))) return 0;
    const isBelow = folder === "" || use.path.startsWith(`${folder}/`) || /requirements/.test(folder);
    // The nearest manifest decides, and the longest prefix.
    return isBelow ? 0.8 + Math.min(0.1, folder.length / 1000) + Math.min(0.1, word.length / 1000) : 0;
  },
  // Go's major version is in the module's name, and an artifact that only gathers others has no package.
  matters: ({ within, name, detail }, earlier) =>
    !/:.*(starter|bom|parent)/.test(name) &&
    (!earlier || (within !== "go" && majorOf(detail) !== majorOf(earlier.detail))),
  mayOutlive({ within, name }, names, gone) {
    // Bundler and NuGet let code use what other packages bring. A broken manifest may still list it.
    if (within === "gem" || within === "nuget" || !entriesOf(names.text(gone.path))) return true;
    // Another artifact of the same group may bring the package.
    const group =
      within === "go" ? `${name.split("/").slice(0, 3).join("/")} ` : `>${name.split(".").slice(0, 2).join(".")}`;
    const isListed = (path: string) => names.text(path).whole.includes(group);
    return (within === "maven" || within === "go") && names.filesOf(MODULE_FILES).some(isListed);
  },
  // A language that has a grammar has a check of its own.
  isMissing: ({ within, path }, names) =>
    within === "pub" &&
    names.filesOf(PUBSPEC).some((manifest) => `/${path}`.startsWith(`/${manifest}`.replace(PUBSPEC.files, "/"))),
};

const MODULE_FILES = { files: /(^|\/)(go\.mod|pom\.xml)$/ };

function importedAs(name: string, ecosystem = ""): string {
  if (ecosystem === "maven") {
    const [group = "", artifact = ""] = name.split(":");
    const last = artifact.split("-").at(-1);
    return (
      IMPORTED_AS.get(name) ??
      (/commons$|jackson\.core$|^org\.springframework$/.test(group) ? `${group.replace(/\.core$/, "")}.${last}` : group)
    );
  }
  if (ecosystem === "cargo") return name.replaceAll("-", "_");
  if (ecosystem !== "pypi") return name;
  const plain = name.toLowerCase().replace(/[.-]/g, "_");
  return IMPORTED_AS.get(plain) ?? plain.replace(/^python_|^py(?=yaml|jwt|openssl|serial)|_(binary|python)$/g, "");
}

/** Before 1.0, the second number is the one that may break. */
export function majorOf(version = ""): string {
  return /0\.\d+|\d+/.exec(version)?.[0] ?? "";
}
