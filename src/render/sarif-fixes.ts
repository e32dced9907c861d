// Turns a lead's patch into SARIF's `artifactChanges`. It reads the diff, which is all that a saved result has.

const FILE = /diff --git .*\n--- (.*)\n\+\+\+ .*\n/;
const HUNK = /@@ -(\d+),.*\n/;

/** `uriOf` gives a path's `artifactLocation`. */
export function artifactChangesOf<Location>(patch: string, uriOf: (path: string) => Location) {
  return sections(patch, FILE).map(([name, hunks]) => ({
    artifactLocation: uriOf(unquoted(name).slice("a/".length)),
    replacements: sections(hunks, HUNK).map(([first, rows]) => replacementOf(Number(first), rows)),
  }));
}

/** What each heading captures, and the text under it. */
function sections(text: string, heading: RegExp): [string, string][] {
  // Not `^`, to which a carriage return within a row starts a line too.
  const [, ...parts] = text.split(new RegExp(`(?<![^\\n])${heading.source}`));
  return parts.flatMap((part, at): [string, string][] => (at % 2 === 0 ? [[part, parts[at + 1] ?? ""]] : []));
}

/** A hunk of ours has one run of changed rows. Whole lines are replaced, with their ends. */
function replacementOf(first: number, hunk: string) {
  const rows = Array.from(hunk.matchAll(/([-+ ])([^\n]*)\n(\\[^\n]*\n)?/g), ([, mark, text = "", hasNoEnd]) => ({
    mark,
    text: hasNoEnd ? text : `${text}\n`,
  }));
  const startLine = first + rows.findIndex(({ mark }) => mark !== " ");
  const textOf = (wanted: string) => {
    const text = rows.flatMap(({ mark, text }) => (mark === wanted ? text : [])).join("");
    // SARIF counts from after a byte-order mark.
    return startLine === 1 ? text.replace(/^\ufeff/, "") : text;
  };
  const deleted = textOf("-").split("\n");
  const [endLine, endColumn] = [startLine + deleted.length - 1, (deleted.at(-1)?.length ?? 0) + 1];
  return { deletedRegion: { startLine, startColumn: 1, endLine, endColumn }, insertedContent: { text: textOf("+") } };
}

function unquoted(name: string): string {
  const byteOf = (_: string, octal: string) => String.fromCharCode(Number.parseInt(octal, 8));
  return name.startsWith('"')
    ? Buffer.from(name.slice(1, -1).replace(/\\(\d{3})/g, byteOf), "latin1").toString()
    : name;
}
