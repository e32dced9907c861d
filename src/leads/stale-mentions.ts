import { unique } from "../collections.ts";
import { isConfigPath, isDocPath, isTestPath } from "../files/classify.ts";
import { wholeWord } from "../text/words.ts";
import type { Check, Finding } from "./check.ts";

/** These tell of the past on purpose. */
const RECORD = /change(log|s)|history|news|release|migrat|upgrad|deprecat|blog|rfc|adr/i;
/** A plain word in prose is seldom the symbol. */
const COMPOUND = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;
const SAYS_GONE = /remov|deprecat|renam|no longer|formerly|previously/i;
const MAX_NAMES = 200;

/** Docs and config that name a definition which no code has any more, or a file that is gone. */
export function staleMentions({ workspace, edits }: Check): Finding[] {
  const { after, changes } = workspace.trees;
  const names = [...edits.symbols.values()]
    .filter(({ status, symbol }) => status === "removed" && symbol.kind !== "test" && COMPOUND.test(symbol.name))
    .map(({ symbol }) => symbol.name)
    .filter((name) => ![...workspace.mentions(name).keys()].some((path) => workspace.languageAt(path)));
  const lostPaths = changes.flatMap(({ status, basePath }) =>
    (status === "deleted" || status === "renamed") && basePath?.includes("/") ? basePath : [],
  );
  const paths = lostPaths
    .slice(0, MAX_NAMES)
    .filter((path) => ![...after.files.keys()].some((other) => other.endsWith(path)));

  return unique([...names, ...paths])
    .slice(0, MAX_NAMES)
    .flatMap((name) => {
      const word = new RegExp(wholeWord(name));
      const holders = [...workspace.mentions(name).keys()].filter(
        (path) => (isDocPath(path) || isConfigPath(path)) && !isTestPath(path) && !RECORD.test(path),
      );
      return holders.flatMap((path): Finding[] => {
        const file = workspace.openRegardless(path);
        const line =
          1 +
          (file?.lines.findIndex(
            (text, at) => word.test(text) && !SAYS_GONE.test(text) && !edits.touches(file, at + 1),
          ) ?? -1);
        return file && line > 0
          ? [{ kind: "stale-mention", file, line, message: `${name} is named here, but no longer exists` }]
          : [];
      });
    });
}
