// The version of a language's toolchain, as manifests ask for it and as version files, images and CI pin it.

import { folderOf, foldersAbove } from "../../languages/paths.ts";
import { joined } from "../../text/patterns.ts";
import type { End, Family, Names, Reader, Site } from "../family.ts";
import type { Found } from "../found.ts";
import type { Text } from "../text.ts";

interface Tool {
  name: string;
  /** Marks the folder of a project. */
  manifest: { files: RegExp };
  /** What comes just before the least version that a manifest takes. */
  least: RegExp;
  /** Its name in version files and in CI's settings. */
  key: string;
  images: string;
}

const TOOLS: Tool[] = [
  {
    name: "Go",
    manifest: { files: /(^|\/)go\.(mod|work)$/ },
    least: /^go /,
    key: "go|golang",
    images: "golang|cimg/go",
  },
  {
    name: "Node",
    manifest: { files: /(^|\/)package\.json$/ },
    least: /"node": *"[>=^~ v]*/,
    key: "node|nodejs|nvmrc",
    images: "node",
  },
  {
    name: "Python",
    manifest: { files: /(^|\/)(pyproject\.toml|setup\.(py|cfg))$/ },
    least: /(?:python_requires|requires-python|^python) *= *["']?[>=^~ ]+/,
    key: "python",
    images: "python",
  },
  {
    name: "Rust",
    manifest: { files: /(^|\/)Cargo\.toml$/ },
    least: /^rust-version *= *"/,
    key: "rust|toolchain|rust-toolchain",
    images: "rust",
  },
  {
    name: "Ruby",
    manifest: { files: /(^|\/)Gemfile$|\.gemspec$/ },
    least: /(?:^ruby |required_ruby_version *= *)["'][>=~ ]*/,
    key: "ruby",
    images: "ruby",
  },
  {
    name: "Java",
    manifest: { files: /(^|\/)(pom\.xml|build\.gradle(\.kts)?)$/ },
    least: joined("", [
      String.raw`<(?:(?:maven\.compiler\.)?(?:release|target)|java\.version)>|JavaLanguageVersion\.of\(|jvmToolchain\(`,
      String.raw`|(?:(?:source|target)Compatibility|release)(?: = |\.set\()(?:JavaVersion\.VERSION_|["'])?`,
    ]),
    key: "java",
    images: "openjdk|eclipse-temurin|amazoncorretto|(?:maven|gradle):[\\w.-]*?(?:jdk|temurin|corretto)",
  },
  {
    name: ".NET",
    manifest: { files: /(^|\/)(global\.json|Directory\.Build\.props)$|\.[cf]sproj$/ },
    least: /"sdk":\s*\{[^}]*"version": *"|<TargetFramework>net/,
    key: "dotnet",
    images: "dotnet/(?:sdk|aspnet|runtime)",
  },
  { name: "PHP", manifest: { files: /(^|\/)composer\.json$/ }, least: /"php": *"[>=^~ ]+/, key: "php", images: "php" },
];

const VERSION = String.raw`(?<detail>\d+(?:\.\d+){0,2})`;
const VERSION_FILE =
  /(^|\/)(\.nvmrc|\.\w+-version|rust-toolchain(\.toml)?|\.tool-versions|\.?mise\.toml|\.sdkmanrc|runtime\.txt)$/;
const IMAGE_FILE = /(^|[/.])(Docker|Container)file[^/]*$/i;
const CI_FILE = joined("", [
  String.raw`(^|/)(\.[\w-]+/.*|\.[\w-]+|[\w.-]*(compose|pipelines?|cloudbuild|buildspec)[\w.-]*|render|amplify)\.ya?ml$`,
  String.raw`|(^|/)(Jenkinsfile|(netlify|fly)\.toml|\.?devcontainer\.json)$`,
]);
const README = /(^|\/)(README|CONTRIBUTING)\.\w+$/;
/** A job that runs an old version on purpose says so. */
const ON_PURPOSE = /matrix|msrv|oldest|minim|\bmin\b|lowest|legacy|compat|\bold\b|previous/i;

const PINS = [VERSION_FILE, IMAGE_FILE].map((files) => ({ files, read: pinsIn }));
const USES: Reader[] = [...PINS, { files: CI_FILE, read: pinsIn }, { files: README, read: requirementsIn }].map(
  (reader) => ({ ...reader, end: "use" }),
);

/** A site's name is the tool's, `detail` is the version, and `within` is "least" where any later one will do. */
export const toolchains: Family = {
  noun: "toolchain",
  verb: "pins",
  chance: { declaration: 0, use: 0 },
  readers: [
    ...TOOLS.map(({ name, manifest, least }): Reader => {
      const pattern = new RegExp(`(?:${least.source})${VERSION}`, "gm");
      return { end: "declaration", ...manifest, read: (text) => versionsIn(text, pattern, { name, within: "least" }) };
    }),
    ...PINS.map((reader): Reader => ({ ...reader, end: "declaration" })),
    ...USES,
  ],
  reach: { exists: () => true, filesFor: (_, names) => USES.flatMap((reader) => names.filesOf(reader)) },
  mayOutlive: () => true,
  misfits(now, earlier, names) {
    const [was = "", is = ""] = [earlier?.detail, now.detail];
    if (!was || compare(was, is) >= 0) return [];
    const isStale = ({ detail = "" }: Site) =>
      compare(detail, is) < 0 && (now.within === "least" ? compare(detail, was) >= 0 : compare(detail, was) === 0);
    return names
      .candidatesFor(now)
      .filter((pin) => isStale(pin) && (pin.within !== "least" || now.within === "least") && governs(now, pin, names))
      .map((site) => {
        const { detail: old = "" } = site;
        const parts = old.split(".").length;
        const text = is.split(".").slice(0, parts).join(".");
        // An image's digest, or a fuller number than the new one, cannot be worked out.
        const isCertain =
          text.split(".").length === parts && !/@sha256|maven:|gradle:/.test(names.text(site.path).line(site.line));
        const verb = site.within === "least" ? "asks for" : "pins";
        const message = `still ${verb} ${now.name} ${old}, and this change raises it from ${was} to ${is} in ${now.path}`;
        return { site, message, isLeftover: true, swap: isCertain ? { old, text } : undefined };
      });
  },
};

type Line = Pick<Site, "path" | "line">;

/** Whether a line sets a toolchain's version, and another is in a file that this family reads and need not follow it. */
export function mayKeepVersion(changed: Line, other: Line, names: Names): boolean {
  const on = ({ path, line }: Line, end: End) =>
    names.sitesIn(path, toolchains, end).find((site) => site.line === line);
  const raised = on(changed, "declaration") ?? on(changed, "use");
  if (!raised || README.test(other.path) || !toolchains.readers.some(({ files }) => files.test(other.path)))
    return false;
  const pin = on(other, "use");
  return !pin || pin.name !== raised.name || !governs(raised, pin, names);
}

/** As far as both go, so that 1.22 is 1.22.5. */
function compare(a: string, b: string): number {
  const right = b.split(".");
  return a.split(".").reduce((order, part, at) => order || Number(part) - Number(right[at] ?? part), 0);
}

/** A version holds for its project's folder, down to any that states its own, and for CI that builds that folder. */
function governs({ name, path }: Site, pin: Site, names: Names): boolean {
  const manifests = TOOLS.flatMap((tool) => (tool.name === name ? names.filesOf(tool.manifest) : []));
  const projects = new Set(manifests.map(folderOf));
  const home = VERSION_FILE.test(path)
    ? folderOf(path)
    : (foldersAbove(path).find((folder) => projects.has(folder)) ?? folderOf(path));
  const above = foldersAbove(pin.path);
  if (!above.includes(home)) {
    if (projects.size === 1 && projects.has(home)) return true;
    const near = names.text(pin.path).between(pin.line - 12, pin.line + 12);
    return !above.some((folder) => folder && projects.has(folder)) && near.includes(home);
  }
  const nearer = above.slice(0, above.indexOf(home));
  return !names
    .declarations(toolchains)
    .some((other) => other.name === name && !IMAGE_FILE.test(other.path) && nearer.includes(folderOf(other.path)));
}

function versionsIn(text: Text, pattern: RegExp, fields: Pick<Found, "name" | "within">): Found[] {
  return Array.from(text.whole.matchAll(pattern), ({ 0: match, index, groups }) => ({
    ...fields,
    line: text.lineAt(index + match.length - 1),
    detail: groups?.detail,
  }));
}

/** As in "needs Go 1.22 or later". */
function requirementsIn(text: Text): Found[] {
  return TOOLS.flatMap(({ name, key }) => {
    const pattern = String.raw`\b(?:${key})\W{1,5}(?:version |v)?${VERSION} or (?:later|newer|higher)`;
    return versionsIn(text, new RegExp(pattern, "gi"), { name, within: "least" });
  });
}

function pinsIn(text: Text): Found[] {
  const { path } = text;
  const isOnPurpose = (line: number) =>
    ON_PURPOSE.test(path) || text.parents(line).some((at) => ON_PURPOSE.test(text.line(at)));
  return TOOLS.flatMap(({ name, key, images }) => {
    const isOwnFile = new RegExp(`(^|/)\\.?(${key})(-version|\\.toml)?$`).test(path);
    const inFile = isOwnFile ? `^(?:channel *= *"|v|(?:${key})-)?` : `^(?:${key})[ =-]+"?(?:[a-z]+-)?`;
    const setting = `(?<![a-z\\d-])(?:${key})(?:[-_]?version["']? *[:= ]|: |(?<=toolchain)@) *["']?`;
    const before = VERSION_FILE.test(path) ? inFile : `(?<![\\w-])(?:${images})(?:[:-]|(?<=jdk))|${setting}`;
    return versionsIn(text, new RegExp(`(?:${before})${VERSION}`, "gim"), { name });
  }).filter(({ line }) => !isOnPurpose(line));
}
