// A package that a manifest asks for, and the files that import it. `within` is the ecosystem, and `detail` the version.

import { folderOf } from "../../languages/paths.ts";
import type { Family, Reader } from "../family.ts";
import type { Found } from "../found.ts";
import { matching, type Text } from "../text.ts";

/** Distributions and artifacts whose name does not tell what is imported. */
const IMPORTED_AS: Record<string, string> = {
  attrs: "attr",
  beautifulsoup4: "bs4",
  djangorestframework: "rest_framework",
  opencv_python: "cv2",
  pillow: "pil",
  protobuf: "google",
  scikit_learn: "sklearn",
  "com.google.guava:guava": "com.google.common",
  "com.google.code.gson:gson": "com.google.gson",
  "junit:junit": "org.junit",
  "org.projectlombok:lombok": "lombok",
  "commons-io:commons-io": "org.apache.commons.io",
};
const PUBSPEC = { files: /(^|\/)pubspec\.yaml$/ };
const REQUIREMENT = String.raw`(?<name>[A-Za-z][\w.-]*)(?:\[[\w, -]*\])?\s*(?:[=~>!<]=?\s*(?<version>\d[\w.]*)[^"'\n]*)?`;

function declaring(within: string, files: RegExp, pattern: RegExp, section?: RegExp): Reader {
  const read = (text: Text): Found[] => {
    const headings = text.find(/^(?<name>\[.*)/gm);
    const sectionOf = (line: number) =>
      `${headings.findLast((one) => one.line <= line)?.name} ${text.line(text.parents(line)[0] ?? 0)}`;
    return text.find(pattern, ({ version = "", group, name }, line) => {
      if (section && !section.test(sectionOf(line))) return [];
      const lastLine = group && text.path.endsWith(".xml") ? line + 1 : line;
      return { within, detail: version, name: group ? `${group}:${name}` : name, lastLine };
    });
  };
  return { end: "declaration", files, read };
}

function importing(within: string, files: RegExp, pattern: RegExp): Reader {
  return { end: "use", files, read: matching(pattern, { within }) };
}

export const dependencies: Family = {
  noun: "package",
  verb: "imports",
  chance: { declaration: 0.01, use: 0.7 },
  readers: [
    declaring(
      "npm",
      /(^|\/)package\.json$/,
      /^[ \t]+"(?<name>[@\w][\w./-]*)": "(?<version>[^"]*)"/gm,
      /[dD]ependencies"/,
    ),
    declaring(
      "composer",
      /(^|\/)composer\.json$/,
      /^[ \t]+"(?<name>[\w.-]+\/[\w.-]+)": "(?<version>[^"]*)"/gm,
      /"require(-dev)?"/,
    ),
    declaring("pypi", /(^|\/)[\w-]*requirements[\w/-]*\.(txt|in)$/, new RegExp(`^${REQUIREMENT}$`, "gm")),
    declaring(
      "pypi",
      /(^|\/)(pyproject\.toml|setup\.py)$/,
      new RegExp(`^[ \\t]+["']${REQUIREMENT}["'],?$`, "gm"),
      /dependenc|_require/,
    ),
    declaring(
      "pypi",
      /(^|\/)(pyproject\.toml|Pipfile)$/,
      /^(?<name>[\w.-]+) = (?:\{.*?version = )?"(?<version>[^"]*)"/gm,
      /poetry.*dependencies\]|packages\]/,
    ),
    declaring("go", /(^|\/)go\.mod$/, /^(?:require |\t)(?<name>\S+) v(?<version>\S+)$/gm),
    declaring(
      "cargo",
      /(^|\/)Cargo\.toml$/,
      /^(?<name>[\w-]+)(?:\.workspace)? = (?:(?:\{.*?version = )?"(?<version>[^"]*)")?/gm,
      /dependencies\]/,
    ),
    declaring(
      "maven",
      /(^|\/)pom\.xml$/,
      /<dependency>\s*<groupId>(?<group>[\w.-]+)<\/groupId>\s*<artifactId>(?<name>[\w.-]+)<\/artifactId>(?:\s*<version>(?<version>[^<]*))?/g,
    ),
    declaring("maven", /\.gradle(\.kts)?$/, /["'](?<group>[\w.-]+):(?<name>[\w.-]+)(?::(?<version>[^"']*))?["']/g),
    declaring(
      "pub",
      PUBSPEC.files,
      /^(?:name: +| {2}(?=\w+:))(?<name>\w+)(?:: *(?<version>.*))?/gm,
      /dependencies:| $/,
    ),
    importing("pub", /\.dart$/, /^(?:import|export) ["']package:(?!flutter_gen\/)(?<name>\w+)/gm),
    importing(
      "npm",
      /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
      /\b(?:from |import |(?:require|import)\()["'](?<name>(?:@[\w.-]+\/)?\w[\w.-]*)/g,
    ),
    importing("pypi", /\.py$/, /^[ \t]*(?:from|import) (?<name>\w+)/gm),
    importing("go", /\.go$/, /^(?:import |\t)(?:[\w.]+ )?"(?<name>\w+\.[^"]+)"$/gm),
    importing("cargo", /\.rs$/, /(?<![\w:])(?<name>[a-z]\w+)::/g),
    importing("maven", /\.(java|kt|scala)$/, /^import (?:static )?(?<name>[\w.]+)/gm),
  ],
  keyOf: ({ within = "", name }) => (/go|maven/.test(within) ? within : `${within} ${importedAs(name, within)}`),
  wordsOf: ({ within, name }) => {
    const word = importedAs(name, within);
    return within === "pypi" ? [word, name.replaceAll("-", "_"), word.toUpperCase()] : [word];
  },
  fit({ within, name, path }, use) {
    const [word, folder] = [importedAs(name, within), folderOf(path)];
    const isPrefix = use.name === word || use.name.startsWith(word + (within === "go" ? "/" : "."));
    // A Go module's next major version is another module.
    if (/go|maven/.test(within ?? "") && (!isPrefix || /^\/v\d+(\/|$)/.test(use.name.slice(word.length)))) return 0;
    const isBelow = folder === "" || use.path.startsWith(`${folder}/`) || /requirements/.test(folder);
    // The nearest manifest decides, and the longest prefix.
    return isBelow ? 0.8 + Math.min(0.1, folder.length / 1000) + Math.min(0.1, word.length / 1000) : 0;
  },
  // Go's major version is in the module's name, and an artifact that only gathers others has no package.
  matters: ({ within, name, detail }, earlier) =>
    !/:.*(starter|bom|parent)/.test(name) &&
    (!earlier || (within !== "go" && majorOf(detail) !== majorOf(earlier.detail))),
  // Another artifact of the same group may bring the package.
  mayOutlive({ within, name }, names) {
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
      IMPORTED_AS[name] ??
      (/commons$|jackson\.core$|^org\.springframework$/.test(group) ? `${group.replace(/\.core$/, "")}.${last}` : group)
    );
  }
  if (ecosystem === "cargo") return name.replaceAll("-", "_");
  if (ecosystem !== "pypi") return name;
  const plain = name.toLowerCase().replace(/[.-]/g, "_");
  return IMPORTED_AS[plain] ?? plain.replace(/^python_|^py(?=yaml|jwt|openssl|serial)|_(binary|python)$/g, "");
}

/** Before 1.0, the second number is the one that may break. */
export function majorOf(version = ""): string {
  return /0\.\d+|\d+/.exec(version)?.[0] ?? "";
}
