// The ways in which the fault may be ours: the parser or the resolver missed what a compiler would see.

import { anyTopDeclaration } from "../../../languages/line-looks.ts";
import type { Reference } from "../../../syntax/facts.ts";
import { wholeWord } from "../../../text/words.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { qualifiedName } from "../../../workspace/symbols.ts";
import { isFree, isScript } from "../inspection/added-lines.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { type Doubts, LIKELY, possible } from "./doubt.ts";

const MAX_LINE_LENGTH = 400;

/** The name may never have meant what is lost, or we may have missed its new definition. */
export function doubtsOfOurReading(
  inquiry: Inquiry,
  user: SourceFile,
  { name, usage, receiver }: Reference,
  lost: CodeSymbol,
): Doubts {
  const { workspace } = inquiry;
  const { language } = lost.file;
  const home = workspace.counterpart(lost.file);
  const isStillWritten = () =>
    home?.lines.some((text, index) => mayDeclare(home, text, name) && home.codeOn(index + 1).includes(name));
  const namesakes = language?.checks.isApproximate || isScript(user) ? inquiry.added.definitionsOf(name) : [];
  return [
    home?.hasSyntaxErrors && isStillWritten() && LIKELY,
    ...namesakes.map((other) =>
      other.qualifiedName === qualifiedName(lost) && (!isScript(user) || other.isInScript)
        ? LIKELY
        : (other.isFree || isFree(lost)) && possible(`it means the one in ${other.path}`),
    ),
    // A macro that we misread, or a shell function, may have put it in another scope.
    language?.checks.isApproximate &&
      (language.prototypes || lost.kind === "variable") &&
      home
        ?.symbolsNamed(name)
        .some((other) => other.kind === lost.kind || (other.kind === "local" && !language.prototypes)) &&
      LIKELY,
    language?.checks.isApproximate &&
      lost.kind === "variable" &&
      home?.referencesTo(name).some((use) => use.usage === "write") &&
      LIKELY,
    language?.prototypes && isInUnnamedNamespace(lost, user) && LIKELY,
    // A component takes attributes that it does not declare, and a plugin may give it members.
    isComponent(user) && usage === "keyword" && possible("it is meant as a plain attribute"),
    isComponent(user) &&
      isComponent(lost.file) &&
      lost.reach === "member" &&
      inquiry.added.definitionsOf(name).length > 0 &&
      possible("a mixin supplies it"),
    // A framework imports names of its own, and from folders that its modules add.
    !receiver &&
      isAutoImported(inquiry, user, name, lost) &&
      (inquiry.added.definitionsOf(name).length > 0 || isConfigChanged(inquiry)) &&
      possible("it is auto-imported from elsewhere"),
    // The label may be a written constructor's, and no field's.
    usage === "keyword" && language?.overloads && LIKELY,
  ];
}

function isComponent({ path }: SourceFile): boolean {
  return /\.(vue|svelte|astro)$/.test(path);
}

function isAutoImported(
  { workspace }: Inquiry,
  { language, path }: SourceFile,
  name: string,
  lost: CodeSymbol,
): boolean {
  const offers = (language && workspace.modules.on("base", language).autoImported?.(name, path)) ?? [];
  return offers.some((offer) => offer.path === lost.file.path);
}

function isConfigChanged({ workspace }: Inquiry): boolean {
  return workspace.changes.some(({ path }) => /(^|\/)(package\.json|\w+\.config\.\w+)$/.test(path));
}

function mayDeclare({ language }: SourceFile, text: string, name: string): boolean {
  const word = wholeWord(name);
  const patterns = text.includes(name)
    ? [anyTopDeclaration, language?.memberDeclaration, language?.topDeclaration]
    : [];
  return text.length < MAX_LINE_LENGTH && patterns.some((pattern) => pattern?.(word).test(text));
}

/** The resolver does not follow C++'s namespaces, but code that uses one has to name it somewhere. */
function isInUnnamedNamespace({ file, line }: CodeSymbol, user: SourceFile): boolean {
  const spaces = file.lines.slice(0, line).flatMap((text) => /^\s*namespace (\w+)/.exec(text)?.[1] ?? []);
  return spaces.length > 0 && !user.lines.some((text) => spaces.some((space) => text.includes(space)));
}

/** Java sees Kotlin's properties as methods, and its extensions as static ones. */
export function doubtAcrossLanguages(user: SourceFile, { file: { language } }: CodeSymbol) {
  return (
    user.language !== language && !language?.prototypes && possible(`${user.language?.name} sees it in another form`)
  );
}
