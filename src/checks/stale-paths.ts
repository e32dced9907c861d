// The check for a string or a script that still leads to a file which the change moves or deletes.

import { posix } from "node:path";
import { classify } from "../files/classify.ts";
import { isComment, isImport } from "../languages/line-looks.ts";
import { folderOf, joinPath } from "../languages/paths.ts";
import { literally } from "../text/patterns.ts";
import { replaceWord } from "../workspace/splice.ts";
import { lossOfFile } from "./causes.ts";
import type { Check, Lead } from "./lead.ts";

const MOST = { lostFiles: 40, holders: 20 };

export const stalePaths: Check = ({ edits }, workspace) => {
  const { text, changes, after } = workspace;
  const lost = changes.filter(({ status }) => status === "deleted" || status === "renamed").slice(0, MOST.lostFiles);
  return workspace.meter.spend("leftovers", () =>
    lost.flatMap(({ path: now, basePath: old = now, status }) => {
      const name = posix.basename(old);
      const holders = name.includes(".") && !after.files.has(old) ? text.filesWith(name) : [];
      // A file that git now ignores is made by the build.
      if (holders.length > MOST.holders || holders.some((path) => path.endsWith(".gitignore"))) return [];
      const written = new RegExp(`(?<![\\w.@:/\\\\-])(?:[\\w.-]*[/\\\\])+${literally(name)}(?![\\w-]|\\.\\w)`);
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
        const [found] = (kind === "test" || isData ? [] : text.linesWith(path, name)).flatMap(
          ({ line, text: code }) => {
            const match = isComment(code) || isImport(code) || edits.rewrites(path, line) ? null : written.exec(code);
            return match && leadsToOld(path, match[0].replaceAll("\\", "/")) ? { line, match } : [];
          },
        );
        const file = found && workspace.openRegardless(path);
        if (!file) return [];
        const { line, match } = found;
        // An image has no line to point at.
        const cause = lossOfFile(old, { edits, workspace }) ?? { file, line };
        const isCertain =
          status === "renamed" && match[0].startsWith("../") && joinPath(folderOf(path), match[0]) === old;
        const patch = isCertain
          ? [replaceWord({ file, line }, match.index, match[0], posix.relative(`/${folderOf(path)}`, `/${now}`))]
          : undefined;
        const message = `still names ${old}, which this change ${status === "renamed" ? `moves to ${now}` : "deletes"}`;
        return { kind: "leftover", rule: "stale-path", file, line, cause, subject: old, message, patch };
      });
    }),
  );
};
