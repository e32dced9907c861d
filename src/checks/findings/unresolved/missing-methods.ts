// A new call of a method that a class of the project does not have. Much may lend a class one, so this is never a finding.

import { NO_GUESSES } from "../../../resolve/links.ts";
import type { ScopeValue } from "../../../resolve/values.ts";
import type { Reference, Term } from "../../../syntax/facts.ts";
import { wholeWord } from "../../../text/words.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { ownerOf, scopeKey } from "../../../workspace/symbols.ts";
import { hasUnreadName } from "../doubts/absent.ts";
import { possible, strongest } from "../doubts/doubt.ts";
import { ancestryOf, doubtsOfType } from "../doubts/holders.ts";
import { doubtsOfUse } from "../doubts/precautions.ts";
import { isUsedElsewhere } from "../doubts/precedents.ts";
import type { Inquiry, Suspicion } from "../inspection/inquiry.ts";

/** A name that more files have is a library's, or a common word. */
const MOST_FILES = 12;
/** What a language gives its objects, enums and records, beyond its library's commonest members. */
const OF_ANY_OBJECT =
  /^(_|(try_)?(to|as|is|into|from)(_|[A-Z]|$)|(new|default|clone|copy|values?(Of)?|ordinal|let|also|run|apply|tap)$)/;
/** It may call the methods of whatever includes it. */
const MIXIN = /\b(trait|module)\b|Mixin\b/;

export function missingMethod(inquiry: Inquiry, file: SourceFile, use: Reference): Suspicion | undefined {
  const { workspace, resolver } = inquiry;
  const { name, line, receiver } = use;
  const { language } = file;
  if (!language || !receiver || use.quoted || language.library.members.has(name) || OF_ANY_OBJECT.test(name))
    return undefined;
  const [type, other] = resolver.evaluator.valuesOf(receiver, file);
  const owner = type?.is === "scope" && !other ? type.file.opener(type.scope) : undefined;
  if (type?.is !== "scope" || owner?.kind !== "class" || owner.file.side !== "head") return undefined;
  if (MIXIN.test(owner.file.codeOn(owner.line))) return undefined;
  const paths = workspace.kinMentioning(name, language);
  if (paths.length > MOST_FILES || owner.file.language !== language || !isPlainly(inquiry, receiver, file, owner.name))
    return undefined;
  const doubts = [...doubtsOfUse({ file, line }, name), ...doubtsOfType(inquiry, type, name)];
  if (strongest(doubts) || paths.some((path) => maySupply(inquiry, path, type, name))) return undefined;
  const isUnresolvedIn = (old: SourceFile) =>
    old.referencesTo(name).some((one) => one.call && resolver.certain(old, one, NO_GUESSES).length === 0);
  if (isUsedElsewhere(inquiry, file, name, isUnresolvedIn)) return undefined;
  const subject = `${owner.name}.${name}`;
  const message = `${subject} is called here, but ${owner.name} does not declare it`;
  return { file, line, subject, message, evidence: owner, doubt: possible("a library or a generator adds it") };
}

/** A wrapper such as `Optional<Cart>` is read as what it holds, so only a type that is spelled on its own counts. */
function isPlainly(inquiry: Inquiry, receiver: Term, file: SourceFile, type: string): boolean {
  if (receiver.is === "scope") return true;
  const alone = new RegExp(`(?<![<[.]|<[^<>]*, ?)${wholeWord(type)}(?![?[>\\]]| \\||\\.(?!new\\b))`);
  const holders = inquiry.resolver.evaluator.lookup.named(receiver.is === "call" ? receiver.of : receiver, file);
  return holders.length > 0 && holders.every((one) => one.name === type || alone.test(one.file.codeOn(one.line)));
}

/** The file imports, assigns or makes the name, or declares it other than in an unrelated class. */
function maySupply(inquiry: Inquiry, path: string, type: ScopeValue, name: string): boolean {
  const file = inquiry.workspace.open(path);
  if (!file || file.referencesTo(name).some(({ usage }) => usage === "import" || usage === "write")) return true;
  const isUnrelated = ({ scope, parent }: CodeSymbol) =>
    parent?.kind === "class" &&
    parent.name !== type.file.opener(type.scope)?.name &&
    !file.language?.lendsMembers?.holder?.test(file.line(parent.line)) &&
    !ancestryOf(inquiry, { is: "scope", file, scope }).types.some((one) => scopeKey(one) === scopeKey(type));
  return hasUnreadName(file, name) || file.membersNamed(name).some((one) => ownerOf(one) || !isUnrelated(one));
}
