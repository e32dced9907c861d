// A name that code takes from a module of the project, and that the module does not offer.

import { folderOf, joinPath } from "../../../languages/paths.ts";
import type { ModuleValue } from "../../../resolve/values.ts";
import type { Reference } from "../../../syntax/facts.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { hasFileModules } from "../../shared/language-traits.ts";
import { doubtsOfAbsentFile, doubtsOfAbsentName, doubtsOfPackage } from "../doubts/absent.ts";
import { doubtsFromAddedText } from "../doubts/added-code.ts";
import { possible, strongestOr } from "../doubts/doubt.ts";
import { doubtsOfBuild } from "../doubts/lost-files.ts";
import { doubtsOfUse } from "../doubts/precautions.ts";
import { isUsedElsewhere } from "../doubts/precedents.ts";
import type { Inquiry, Suspicion } from "../inspection/inquiry.ts";
import { wildcardsOf } from "./written.ts";

/** `through` is set for old code, and is the module that has stopped passing the name on. */
export function missingExport(
  inquiry: Inquiry,
  file: SourceFile,
  use: Reference,
  through?: string,
): Suspicion | undefined {
  const { workspace } = inquiry;
  const { name, line, usage } = use;
  const module = moduleLacking(inquiry, file, use);
  const rules = module?.language.checks.exports;
  if (!module || !rules || use.quoted || usage === "write" || usage === "keyword") return undefined;
  const home = workspace.open(module.path);
  const files = home ? filesBehind(inquiry, home) : [];
  if (through !== undefined && !files.some(({ path }) => path === through)) return undefined;
  // A moved file's own earlier version is no witness.
  const takesIt = (other: SourceFile) =>
    other !== workspace.counterpart(file) &&
    other.referencesTo(name).some((one) => moduleLacking(inquiry, other, one)?.path === module.path);
  const mayBeFile = workspace.modules.on("head", module.language).submodule && hasFileModules(module.language);
  const asFile = joinPath(home ? folderOf(home.path) : module.path, name);
  return {
    file,
    line,
    subject: name === "default" ? `${module.path} default` : name,
    message:
      name === "default"
        ? `The default export of ${module.path} is imported here, but it has none`
        : `${name} is taken from ${module.path} here, which ${home ? "does not export it" : "does not declare it"}`,
    doubt: strongestOr(
      [
        ...doubtsOfUse({ file, line }, name),
        ...doubtsOfBuild(inquiry, file, module.path),
        ...(home ? doubtsOfAbsentName(inquiry, file, files, use) : doubtsOfPackage(inquiry, file, use, module)),
        ...(mayBeFile ? doubtsOfAbsentFile(inquiry, file, asFile) : []),
        doubtsFromAddedText(inquiry, name, file).some(Boolean) &&
          possible("the change declares it in a way that we cannot read"),
        usage !== "import" && rules.mayBeReadAbsent && possible("it is set at run time, or may be absent"),
      ],
      () => through === undefined && isUsedElsewhere(inquiry, file, name, takesIt),
    ),
  };
}

/** What only base declares, or exports, has a check of its own. */
function moduleLacking({ workspace, resolver }: Inquiry, file: SourceFile, use: Reference): ModuleValue | undefined {
  const { evaluator } = resolver;
  const { name, receiver, usage } = use;
  const [module, ...others] = evaluator.valuesOf(receiver, file);
  if (module?.is !== "module" || others.length > 0 || !receiver) return undefined;
  if (workspace.before.files.has(module.path) && !workspace.after.files.has(module.path)) return undefined;
  // A default import of a module that has none is read as the module, and is reported once.
  if (
    usage !== "import" &&
    evaluator.lookup.named(receiver, file).some(({ value }) => value?.is === "member" && value.name === "default")
  )
    return undefined;
  const submodule = workspace.modules.find(module.language, (modules) => modules.submodule?.(module.path, name));
  const found = evaluator.lookup.membersSeenFrom(file, module, name);
  const isHidden = found.every(({ unexported, file: home }) => unexported && home.side === "head" && home !== file);
  return submodule === undefined && isHidden ? module : undefined;
}

/** The module's file, then those whose names it passes on. */
function filesBehind({ workspace, resolver }: Inquiry, home: SourceFile): SourceFile[] {
  const files = new Set([home]);
  for (const file of files)
    for (const value of wildcardsOf(file).flatMap((term) => resolver.evaluator.valuesOf(term, file))) {
      const next = value.is === "module" && workspace.open(value.path);
      if (next) files.add(next);
    }
  return [...files];
}
