// The check for imports of files and packages that the change deleted or moved.

import { lostPathsIn } from "../../change/lost-paths.ts";
import { groupBy } from "../../collections.ts";
import { isComment } from "../../languages/line-looks.ts";
import { folderOf } from "../../languages/paths.ts";
import { moduleNameOf } from "../../languages/registry.ts";
import { wholeWord } from "../../text/words.ts";
import type { SourceFile } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Lead } from "../lead.ts";
import { lossOfFile } from "../shared/causes.ts";
import { strongest } from "./doubts/doubt.ts";
import { doubtsOfBuild, doubtsOfImport, doubtsOfLostFile } from "./doubts/lost-files.ts";
import { doubtsOfUse } from "./doubts/precautions.ts";
import type { FindingCheck, Inquiry, Search, Suspicion } from "./inspection/inquiry.ts";

export const danglingImports: FindingCheck<never> = {
  kind: "dangling-reference",
  seek: (_, search, workspace) => importsOfLostFiles(workspace, search),
};

function importsOfLostFiles(workspace: Workspace, search: Search): Lead[] {
  const { after, before } = workspace;
  const lost = [...before.files.keys()].filter(
    (path) => !after.files.has(path) && !after.unread.has(path) && workspace.languageAt(path, "base"),
  );
  const folders = new Set(lost.length > 0 ? [...after.files.keys()].map(folderOf) : []);
  const words = lost.flatMap((path) =>
    [moduleNameOf(path), ...(folders.has(folderOf(path)) ? [] : path.split("/").slice(-2, -1))].map((word) => ({
      word,
      path,
    })),
  );
  const moves = lostPathsIn(workspace);
  const fate = (module: string) => (moves.get(module) ? `has moved to ${moves.get(module)}` : "no longer exists");
  const sought = [...groupBy(words, ({ word }) => word)].map(([name, [first]]) => {
    const language = first && workspace.languageAt(first.path, "base");
    return { name, language, paths: workspace.kinMentioning(name, language) };
  });
  return search(sought, (inquiry, file, { name }) =>
    [...bySpecifier(inquiry, file, name), ...bySubmodule(inquiry, file, name, lost)].map(
      ({ line, module, specifier }): Suspicion => ({
        file,
        line,
        cause: lossOfFile(module, inquiry),
        subject: module,
        message: `${module} is imported here, but it ${fate(module)}`,
        doubt: strongest([
          ...doubtsOfUse({ file, line }, name),
          ...doubtsOfLostFile(inquiry, module),
          ...doubtsOfBuild(inquiry, file, module),
          ...doubtsOfImport(inquiry, { file, line }, specifier),
        ]),
      }),
    ),
  );
}

function bySpecifier({ workspace }: Inquiry, file: SourceFile, word: string) {
  const { language, path } = file;
  // Imports inside functions are known only once those are parsed.
  file.referencesTo(word);
  return [...file.imports].flatMap((specifier) => {
    const module =
      language && specifier.includes(word)
        ? workspace.modules.findLost(language, (modules) => modules.resolve(specifier, path))
        : undefined;
    const written = new RegExp(wholeWord(specifier));
    const line = module === undefined ? 0 : 1 + file.lines.findIndex((text) => !isComment(text) && written.test(text));
    return module !== undefined && line > 0 ? { line, module, specifier } : [];
  });
}

/** `from package import module`, and `crate::module`. */
function bySubmodule({ resolver: { evaluator } }: Inquiry, file: SourceFile, name: string, lost: string[]) {
  return file.referencesTo(name).flatMap(({ receiver, line }) => {
    const [value, ...others] = receiver ? evaluator.valuesOf({ is: "member", of: receiver, name }, file) : [];
    return value?.is === "module" && others.length === 0 && lost.includes(value.path)
      ? { line, module: value.path, specifier: `.${name}` }
      : [];
  });
}
