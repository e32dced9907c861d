// Tells whether two lines that say only "version" are about one package. Many packages share a version by chance.

import type { Place } from "../workspace/source-file.ts";

/** Every package has one, so it does not say whose version a line holds. */
export const BARE_KEY = "version";

export function isBareVersion({ file, line }: Place): boolean {
  return namesIn(file.line(line)) === BARE_KEY;
}

/** A manifest names the package on the version's line, or on the one above it. */
export function areOfOnePackage(a: Place, b: Place): boolean {
  const namesRound = ({ file, line }: Place) => namesIn(`${file.line(line - 1)} ${file.line(line)}`);
  return namesRound(a) === namesRound(b);
}

function namesIn(text: string): string {
  const words = text.match(/\w[\w.-]*/g) ?? [];
  return [...new Set(words.filter((word) => !/^v?\d/.test(word)))].join(" ");
}
