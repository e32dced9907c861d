// Reads changes that are written as diffs: "=== title" starts each, "--- path" each of its files, and every other line
// starts with " ", "-" or "+". A file with no line on one side is absent there.
import { importStream } from "./imported.ts";

export function changesIn(text) {
  return sectionsOf(text, "===").map(([title, body]) => {
    const sideWithout = (mark) =>
      Object.fromEntries(
        sectionsOf(body, "---").flatMap(([path, diff]) => {
          const lines = diff
            .replace(/\n$/, "")
            .split("\n")
            .filter((line) => !line.startsWith(mark));
          return lines.length > 0 ? [[path, lines.map((line) => `${line.slice(1)}\n`).join("")]] : [];
        }),
      );
    return { title, before: sideWithout("+"), after: sideWithout("-") };
  });
}

function sectionsOf(text, mark) {
  const [, ...parts] = text.split(new RegExp(`^${mark} (.+)\n`, "m"));
  return parts.flatMap((part, at) => (at % 2 === 0 ? [[part, parts[at + 1]]] : []));
}

/** One repository in which branch `change-N` has the two commits of each change. It costs one process for them all. */
export function repositoryOfChanges(changes) {
  const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const commit = (index, files) =>
    `commit refs/heads/change-${index}\ncommitter test <test@example.invalid> 0 +0000\n${data("change")}deleteall\n` +
    Object.entries(files)
      .map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`)
      .join("");
  const input = changes.map(({ before, after }, index) => commit(index, before) + commit(index, after)).join("");
  return importStream(input);
}
