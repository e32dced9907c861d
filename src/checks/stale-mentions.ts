// The check for docs and config that name what the change removed.

import { posix } from "node:path";
import { codeLinesOf } from "../change/edit-set.ts";
import { groupBy, unique } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { lossOfFile, lossOfName } from "./causes.ts";
import type { Inquiry, Part } from "./inspection/inquiry.ts";
import type { Lead } from "./lead.ts";

/** A plain word in prose is seldom the symbol. */
const COMPOUND = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;
const SAYS_GONE = /remov|deprecat|renam|no longer|formerly|previously/i;

export function removedNamesIn({ edits }: Part): string[] {
  return [...edits.symbols.values()]
    .filter(({ status, symbol }) => status === "removed" && symbol.kind !== "test" && COMPOUND.test(symbol.name))
    .map(({ symbol }) => symbol.name);
}

/** Docs and config that name a definition which no code has any more, or a file that is gone. */
export function staleMentions(removed: string[], { workspace, edits }: Pick<Inquiry, "workspace" | "edits">): Lead[] {
  const { after, changes } = workspace;
  // A setting that leaves the code may live on, as a variable that the change still writes in config.
  const written = new Set(
    edits.files.flatMap((file) =>
      codeLinesOf(file, "head").flatMap((line) => file.head?.codeOn(line).split(/\W+/) ?? []),
    ),
  );
  const names = unique(removed)
    .filter((name) => !written.has(name))
    .filter((name) => !workspace.text.filesWith(name).some((path) => workspace.languageAt(path)));
  const lostPaths = changes.flatMap(({ status, basePath }) =>
    (status === "deleted" || status === "renamed") && basePath?.includes("/") ? basePath : [],
  );
  const namesakes = groupBy(lostPaths.length > 0 ? after.files.keys() : [], (path) => posix.basename(path));
  const paths = lostPaths.filter((path) => !namesakes.get(posix.basename(path))?.some((other) => other.endsWith(path)));

  return unique([...names, ...paths]).flatMap((name) => {
    const holders = workspace.text.filesWith(name).filter((path) => {
      const { kind, format, isRecord } = classify(path);
      return (format === "doc" || format === "config") && kind !== "test" && !isRecord;
    });
    return holders.flatMap((path): Lead[] => {
      const file = workspace.openRegardless(path);
      const { line } =
        workspace.text
          .linesWith(path, name)
          .find(({ text, line }) => !SAYS_GONE.test(text) && !(file && edits.touches(file, line))) ?? {};
      return file && line
        ? [
            {
              kind: "stale-mention",
              rule: "stale-mention",
              file,
              line,
              cause: lossOfFile(name, { workspace, edits }) ??
                lossOfName(name, name, { workspace, edits }) ?? { file, line },
              subject: name,
              message: `${name} is named here, but no longer exists`,
            },
          ]
        : [];
    });
  });
}
