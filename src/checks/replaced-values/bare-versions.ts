// Tells whose version a line holds when its key says only "version". Many packages share a version by chance.

import { indentOf } from "../../syntax/blocks.ts";
import type { Place } from "../../workspace/source-file.ts";

/** Any package may have one of these, so it does not say whose version a line holds. */
export const BARE_KEY = /^(version|rev|ref|tag)$/i;
const INLINE_TABLE = /^\s*["']?(?<name>[@\w./-]+)["']?\s*[=:]\s*\{/;
const NAMING_LINE =
  /^\W*(?<key>name|artifactId|id|repo|repository|image|uses)\b["']?\s*[=:>]\s*["']?(?<name>@?[\w./:-]+)/i;
const DEPENDENCY_HEADING = /^\[.*dependencies\.(?<name>[\w-]+)\]/;
/** A key that the version stands under, unless it is one that any project has for itself. */
const HOLDING_KEY = /^\s*["']?(?!(?:with|info|metadata|project|package|app|spec)["':])(?<name>[@\w./-]+)["']?:\s*\{?$/;
const LINES_ABOVE = 8;

interface Owner {
  name: string;
  /** As opposed to the package that a manifest describes, whose version may be repeated anywhere with no name. */
  isDependency: boolean;
}

export function isBareVersion({ file, line }: Place): boolean {
  return BARE_KEY.test(namesIn(file.line(line)));
}

/** Whether both are surely one package's: they have one owner, or no owner and the same words before them. */
export function areOfOnePackage(a: Place, b: Place): boolean {
  const nameOf = (place: Place) =>
    ownerOf(place)?.name ?? namesIn(`${place.file.line(place.line - 1)} ${place.file.line(place.line)}`);
  return nameOf(a) === nameOf(b);
}

/** Whether the version at `other` may be the one that was `changed`. */
export function mayBeOfOnePackage(changed: Place, other: Place): boolean {
  const [own, its] = [ownerOf(changed), ownerOf(other)];
  if (!its) return !own?.isDependency;
  // A package that is found by its path is of this project, and so may have the version that all of it shares.
  return own ? own.name === its.name : /\bpath\s*=/.test(other.file.line(other.line));
}

/** A manifest names the package on the version's line, or above it in the same entry. */
function ownerOf({ file, line }: Place): Owner | undefined {
  let depth = indentOf(file.line(line));
  for (let at = line; at > Math.max(0, line - LINES_ABOVE); at--) {
    const text = file.line(at);
    if (text.trim() === "" || indentOf(text) > depth) continue;
    const isParent = indentOf(text) < depth;
    const { key, name } =
      (
        (at === line ? INLINE_TABLE.exec(text) : null) ??
        NAMING_LINE.exec(text) ??
        DEPENDENCY_HEADING.exec(text) ??
        (isParent && !file.language ? HOLDING_KEY.exec(text) : null)
      )?.groups ?? {};
    // A list's items are what the project uses.
    if (name) return { name, isDependency: key !== "name" || /^\s*- /.test(text) };
    const opensEntry = text.startsWith("[") || (isParent && /^\s*(- |\{$)/.test(text));
    if (opensEntry) break;
    depth = indentOf(text);
  }
  return undefined;
}

function namesIn(text: string): string {
  const words = text.match(/\w[\w.-]*/g) ?? [];
  return [...new Set(words.filter((word) => !/^v?\d/.test(word)))].join(" ");
}
