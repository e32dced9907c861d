// Finds the settings that the change newly reads from the environment, each with those that are read in the same way.

import { codeLinesOf, type EditedFile } from "../../change/edit-set.ts";
import { firstOfEachKey, unique } from "../../collections.ts";
import { classify } from "../../files/classify.ts";
import { isSystemVariable } from "../../files/keys.ts";
import type { SourceFile } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { GrownSet } from "./set.ts";

const MOST_SETTINGS = 3;
/** A name in capitals, what reads it, and the sign of a default: `getenv("PORT", 80)`, `env.PORT`, `${PORT}`. */
const SETTING_READ =
  /(?:([\w.:]{1,40})[[(]\s*["']|(env)\.|(\$\{))([A-Z][A-Z\d_]+)(?=["'}:]|(?<=env\.\w+)\b)(["'][\])]?)?( ?(?:\|\||\?\?|or\b|:)|(?<=["']),)?/g;

export function settingsRead(edited: EditedFile, file: SourceFile, workspace: Workspace): GrownSet[] {
  const isNew = (name: string) =>
    workspace.changes.every(({ basePath = "" }) => !workspace.bytesOf(basePath, "base").includes(name)) &&
    workspace.text.filesWith(name).every((path) => workspace.changes.some((change) => change.path === path));
  const written = codeLinesOf(edited, "head")
    .filter((line) => !file.isTestAt(line))
    .flatMap((line) => readsIn(file.codeOn(line)).map((read) => ({ ...read, line })));
  const fresh = firstOfEachKey(written, ({ name }) => name).filter(({ name }) => isNew(name));
  return fresh.slice(0, MOST_SETTINGS).flatMap(({ name, reader, hasDefault, line }) => {
    const setOf = (paths: string[], where: string): GrownSet => {
      const alike = paths
        .flatMap((path) => readsIn(workspace.text.linesOf(path).join("\n")))
        .filter((read) => read.reader === reader && read.hasDefault === hasDefault);
      const members = unique(alike.map((read) => read.name)).filter((other) => !isNew(other));
      const description = `settings that ${where} reads in that way`;
      return { of: "settings", description, members, added: [name], cause: { file, line } };
    };
    const readers = /env/i.test(reader) ? workspace.kinMentioning(reader, file.language) : [];
    const sources = readers.filter((path) => classify(path).kind === "source");
    return [setOf([file.path], file.path), setOf(sources, "the code")];
  });
}

function readsIn(text: string) {
  return Array.from(text.matchAll(SETTING_READ), ([, call, member, filled, name = "", , fallback]) => ({
    name,
    reader: call ?? member ?? filled ?? "",
    hasDefault: fallback !== undefined,
  })).filter(({ name }) => !isSystemVariable(name));
}
