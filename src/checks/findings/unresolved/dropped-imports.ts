// A name that a file goes on using after the change removed its import.

import type { SourceFile } from "../../../workspace/source-file.ts";
import { lossOfName } from "../../shared/causes.ts";
import { hasUnreadName } from "../doubts/absent.ts";
import { LIKELY, possible, strongestOr } from "../doubts/doubt.ts";
import { doubtsOfModule } from "../doubts/holders.ts";
import { doubtsOfBuild } from "../doubts/lost-files.ts";
import { doubtsOfUse } from "../doubts/precautions.ts";
import { isUsedElsewhere } from "../doubts/precedents.ts";
import type { Inquiry, Suspicion } from "../inspection/inquiry.ts";
import type { DroppedName } from "./written.ts";

export function droppedImport(inquiry: Inquiry, file: SourceFile, dropped: DroppedName): Suspicion | undefined {
  const { workspace, resolver, edits } = inquiry;
  const { name } = dropped;
  const { language } = file;
  const rules = language?.checks.bareNames;
  const unboundIn = (other: SourceFile) =>
    other
      .referencesTo(name)
      .filter((use) => !use.receiver && !use.quoted && (rules?.isUse?.(other.codeOn(use.line), name) ?? true))
      .filter((use) => resolver.evaluator.lookup.lexical(other, use).every((found) => found.file.side === "base"));
  const [use] = unboundIn(file);
  const base = workspace.counterpart(file);
  if (!use || !base || !language || !rules) return undefined;
  // The import may only be written anew, in a place where we lose sight of it, such as inside a function.
  if (file.referencesTo(name).some(({ usage, line }) => usage === "import" && edits.touches(file, line)))
    return undefined;

  const { line } = use;
  const imported = base.declared(0, name, "lexical").find((symbol) => symbol.line === dropped.line);
  const holders = imported?.value?.is === "member" ? resolver.evaluator.valuesOf(imported.value.of, base) : [];
  const ambient = resolver.evaluator.lookup.ofModules.ambient(file).map(({ path }) => path);
  const isOurs = !imported || resolver.evaluator.valuesOfSymbols([imported]).some(({ is }) => is !== "foreign");
  // The name of what is imported whole is guessed from its path.
  const isMisnamed = file
    .symbolsIn(0)
    .some(
      (one) => one.value?.is === "module" && edits.touches(file, one.line) && file.referencesTo(one.name).length === 0,
    );
  const isUnboundOfOld = (other: SourceFile) =>
    other.side === "head" && !edits.fileOf(other) && unboundIn(other).length > 0;
  const configs = workspace.changes.filter(({ path }) => language.checks.manifests?.test(path));
  return {
    file,
    line,
    cause: lossOfName(imported ? name : (language.wildcardText ?? name), file.path, inquiry),
    subject: `${name} in ${file.path}`,
    message: `${name} is used here, but the change removes its import`,
    doubt: strongestOr(
      [
        ...doubtsOfUse({ file, line }, name),
        ...doubtsOfBuild(inquiry, file, file.path),
        (language.library.globals?.has(name) || rules.builtIn?.test(name)) && LIKELY,
        rules.needlessImport?.test(base.line(dropped.line)) && LIKELY,
        holders.some((holder) => holder.is === "module" && holder.path !== "" && ambient.includes(holder.path)) &&
          LIKELY,
        (hasUnreadName(file, name) || isMisnamed || doubtsOfModule(inquiry, file, name).some(Boolean)) && LIKELY,
        rules.hasOpenGlobals && configs[0] && possible(`${configs[0].path} makes it global`),
        rules.hasOpenGlobals && !isOurs && /^[A-Z]/.test(name) && possible("the platform has one of that name"),
        (rules.unsureImport?.test(base.line(dropped.line)) || edits.touches(file, line)) &&
          possible("it is in scope without one"),
      ],
      () => rules.hasOpenGlobals === true && isUsedElsewhere(inquiry, file, name, isUnboundOfOld),
    ),
  };
}
