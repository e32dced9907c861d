// The check for a string or a script that still leads to a file which the change moves or deletes.

import { posix } from "node:path";
import { lostPathsIn } from "../change/lost-paths.ts";
import { classify } from "../files/classify.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import { folderOf, joinPath } from "../languages/paths.ts";
import { literally } from "../text/patterns.ts";
import { replaceWord } from "../workspace/splice.ts";
import type { Check, Lead } from "./lead.ts";
import { lossOfFile } from "./shared/causes.ts";

const MOST = { lostFiles: 40, holders: 20 };

export const stalePaths: Check = ({ edits }, workspace) => {
  const { text, after } = workspace;
  const lost = [...lostPathsIn(workspace)].slice(0, MOST.lostFiles);
  return workspace.meter.spend("leftovers", () =>
    lost.flatMap(([old, now]) => {
      const name = posix.basename(old);
      const holders = name.includes(".") && !after.files.has(old) ? text.filesWith(name) : [];
      // A file that git now ignores is made by the build.
      if (holders.length > MOST.holders || holders.some((path) => path.endsWith(".gitignore"))) return [];
      const written = new RegExp(`(?<![\\w.@:/\\\\-])(?:[\\w.-]*[/\\\\])+${literally(name)}(?![\\w-]|\\.\\w)`, "g");
      const leadsToOld = (from: string, path: string) => {
        const ending = `/${path.replace(/^(\.*\/)+/, "")}`;
        const isOnlyEnding = () =>
          ending !== `/${name}` &&
          `/${old}`.endsWith(ending) &&
          ![...after.files.keys(), ...after.unread.keys()].some((other) => `/${other}`.endsWith(ending));
        return joinPath(folderOf(from), path) === old || isOnlyEnding();
      };
      return holders.flatMap((path): Lead | [] => {
        const { kind, isData } = classify(path);
        const uses = (kind === "test" || isData ? [] : text.linesWith(path, name))
          .filter(({ line, text: code }) => !isComment(code) && !isImport(code) && !edits.rewrites(path, line))
          .flatMap(({ line, text: code }) =>
            Array.from(code.matchAll(written), ({ 0: spelt, index: column }) => ({ line, column, spelt })),
          )
          .filter(({ spelt }) => leadsToOld(path, spelt.replaceAll("\\", "/")));
        const line = uses[0]?.line;
        const file = line && workspace.openRegardless(path);
        if (!file) return [];
        // An image has no line to point at.
        const cause = lossOfFile(old, { edits, workspace }) ?? { file, line };
        const isCertain =
          now !== undefined &&
          uses.every(({ spelt }) => spelt.startsWith("../") && joinPath(folderOf(path), spelt) === old);
        const patch = isCertain
          ? uses.map((use) => replaceWord({ file, line: use.line }, use.column, use.spelt, wayFrom(path, now)))
          : undefined;
        const message = `still names ${old}, which this change ${now ? `moves to ${now}` : "deletes"}`;
        return { kind: "leftover", rule: "stale-path", file, line, cause, subject: old, message, patch };
      });
    }),
  );
};

/** It starts with a dot, since a shell seeks a bare name on `PATH`. */
function wayFrom(holder: string, target: string): string {
  const way = posix.relative(`/${folderOf(holder)}`, `/${target}`);
  return way.startsWith("../") ? way : `./${way}`;
}
