// The packages that each kind of manifest asks for. `within` is the ecosystem, and `detail` the version.

import { type Entry, entriesAt } from "./entries.ts";
import type { Reader } from "./family.ts";
import type { Groups, Text } from "./text.ts";

export const PUBSPEC = { files: /(^|\/)pubspec\.yaml$/ };
const PYPROJECT = /(^|\/)pyproject\.toml$/;
const REQUIREMENT = String.raw`(?<name>[A-Za-z][\w.-]*)(?:\[[\w, -]*\])?\s*(?:\(?[=~>!<]=?\s*(?<version>\d[\w.]*)[^"'\n]*)?`;
const LISTED_REQUIREMENT = new RegExp(`^${REQUIREMENT}`);

export const MANIFESTS: Reader[] = [
  parsing("npm", /(^|\/)package\.json$/, /^\/\w*[dD]ependencies\/[^/]+$/),
  // A key with no slash is PHP itself, or an extension.
  parsing("composer", /(^|\/)composer\.json$/, /^\/require(-dev)?\/[^/]+$/, (entry) =>
    entry.key.includes("/") ? keyed(entry) : {},
  ),
  parsing("cargo", /(^|\/)Cargo\.toml$/, /^(\/workspace|\/target\/[^/]+)?\/(\w+[-_])?dependencies\/[^/]+$/),
  parsing("pub", PUBSPEC.files, /^\/(dev_)?dependencies\/[^/]+$/),
  parsing("pub", PUBSPEC.files, /^\/name$/, ({ value }) => ({ name: value })),
  parsing("pypi", /(^|\/)Pipfile$/, /^\/(dev-)?packages\/[^/]+$/),
  parsing("pypi", PYPROJECT, /^\/tool\/poetry\/.*dependencies\/[^/]+$/),
  parsing(
    "pypi",
    PYPROJECT,
    /(dependencies|(-dependencies|dependency-groups)\/[^/]+)\/$/,
    ({ value }) => LISTED_REQUIREMENT.exec(value)?.groups ?? {},
  ),
  parsing("maven", /(^|\/)pom\.xml$/, /\/dependency$/, (entry) => ({
    group: field(entry, "groupId"),
    name: field(entry, "artifactId"),
    version: field(entry, "version"),
  })),
  parsing("nuget", /\.csproj$|(^|\/)Directory\.\w+\.props$/, /\/Package(Reference|Version)$/, (entry) => ({
    name: field(entry, "Include"),
    version: field(entry, "Version"),
  })),
  // These are programs, or have a format of their own with a package to a line.
  scanning("pypi", /(^|\/)[\w-]*requirements[\w/-]*\.(txt|in)$/, new RegExp(`^${REQUIREMENT}$`, "gm")),
  scanning("pypi", /(^|\/)setup\.py$/, new RegExp(`^[ \\t]+["']${REQUIREMENT}["'],?$`, "gm"), /dependenc|_require/),
  scanning("go", /(^|\/)go\.mod$/, /^(?:require |\t)(?<name>\S+) v(?<version>\S+)$/gm),
  scanning("maven", /\.gradle(\.kts)?$/, /["'](?<group>[\w.-]+):(?<name>[\w.-]+)(?::(?<version>[^"']*))?["']/g),
  scanning("gem", /(^|\/)Gemfile$/, /^[ \t]*gem[ (]["'](?<name>[\w.-]+)["'](?:, *["'](?<version>[^"'\n]*))?/gm),
];

function parsing(within: string, files: RegExp, keys: RegExp, read: (entry: Entry) => Groups = keyed): Reader {
  const packagesIn = (text: Text) =>
    entriesAt(text, keys).flatMap((entry) => {
      const found = { ...packageOf(read(entry)), within, line: entry.line, lastLine: entry.lastLine };
      // One with a variable in it cannot be told.
      return /^[@\w][\w./:-]*$/.test(found.name) ? found : [];
    });
  return { end: "declaration", files, read: packagesIn };
}

/** `under` is a test of the line that a match is indented under. */
function scanning(within: string, files: RegExp, pattern: RegExp, under?: RegExp): Reader {
  const read = (text: Text) =>
    text.find(pattern, (groups, line) =>
      under && !under.test(text.line(text.parents(line)[0] ?? 0)) ? [] : { ...packageOf(groups), within },
    );
  return { end: "declaration", files, read };
}

function packageOf({ group, name = "", version = "" }: Groups) {
  return { name: group ? `${group}:${name}` : name, detail: version };
}

/** The key is the name, and holds the version or a table with it. */
function keyed(entry: Entry): Groups {
  return { name: entry.key, version: entry.value || field(entry, "version") };
}

function field({ children }: Entry, name: string): string | undefined {
  return children.find(({ key }) => key === name)?.value;
}
