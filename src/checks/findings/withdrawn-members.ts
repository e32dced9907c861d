// The check for uses of members that still exist, but that a class no longer offers: it made them private, or no longer
// inherits them.

import type { Language } from "../../languages/language.ts";
import { NO_GUESSES } from "../../resolve/links.ts";
import { headName, type Reference } from "../../syntax/facts.ts";
import { type Address, addressOf, definitionAt } from "../../workspace/addresses.ts";
import { type CodeSymbol, lineage, type SourceFile } from "../../workspace/source-file.ts";
import { isConstructor, qualifiedName, scopeKey } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Lead } from "../lead.ts";
import { editedSignature } from "../shared/causes.ts";
import { ignoresArity } from "../shared/language-traits.ts";
import { type Doubts, LIKELY, strongest } from "./doubts/doubt.ts";
import { ancestryOf, doubtsFromExtensions, doubtsOfType, typesSearched } from "./doubts/holders.ts";
import { doubtsOfBuild } from "./doubts/lost-files.ts";
import { doubtAcrossLanguages } from "./doubts/misreading.ts";
import { doubtsOfName } from "./doubts/names.ts";
import { doubtsOfUse } from "./doubts/precautions.ts";
import { bodyOf } from "./inspection/constructors.ts";
import { editedClasses, editedSymbols } from "./inspection/edited.ts";
import type { FindingCheck, Inquiry, Part, Search, Suspicion } from "./inspection/inquiry.ts";

interface Withdrawn {
  member: Address;
  language?: Language;
  /** The class that inherited it. Unset when it became private. */
  heir?: Address;
}

export const withdrawnMembers: FindingCheck<Withdrawn> = {
  kind: "dangling-reference",
  read: withdrawnMembersIn,
  seek: usesOfMembers,
};

function withdrawnMembersIn(part: Part): Withdrawn[] {
  const { workspace, resolver, edits } = part;
  const { lookup } = resolver.evaluator;
  const describe = (member: CodeSymbol) => ({ member: addressOf(member), language: member.file.language });
  const hidden = editedSymbols(edits).filter((symbol) => {
    const earlier = symbol.isPrivate && symbol.reach === "member" ? workspace.counterpartOf(symbol) : undefined;
    return earlier && !earlier.isPrivate;
  });
  const disinherited = editedClasses(part).flatMap((type) => {
    const earlier = workspace.counterpartOf(type) ?? type;
    const basesOf = ({ file, body = 0 }: CodeSymbol) => file.scope(body).bases.map(headName);
    if (basesOf(earlier).every((base) => basesOf(type).includes(base))) return [];
    const above = ancestryOf(part, bodyOf(earlier)).types.slice(1);
    return lookup
      .follow(above.flatMap(({ file, scope }) => file.symbolsIn(scope)))
      .filter((one) => one.reach === "member" && one.file.side === "head" && !isConstructor(one))
      .filter(({ name }) => lookup.members(bodyOf(type), name).length === 0)
      .map((member) => ({ ...describe(member), heir: addressOf(type) }));
  });
  return [...hidden.map(describe), ...disinherited];
}

function usesOfMembers(withdrawn: Withdrawn[], search: Search, workspace: Workspace): Lead[] {
  const sought = withdrawn.map((one) => {
    const { name } = one.member;
    return { ...one, name, paths: workspace.kinMentioning(name, one.language) };
  });
  return search(sought, (inquiry, file, one) => {
    const member = definitionAt(inquiry.workspace, one.member);
    const heir = one.heir && definitionAt(inquiry.workspace, one.heir);
    if (!member || (one.heir && !heir)) return [];
    return file.referencesTo(one.name).flatMap((use): Suspicion[] => {
      const doubts = heir ? asInherited(inquiry, file, use, member, heir) : asPrivate(inquiry, file, use, member);
      if (!doubts) return [];
      const subject = qualifiedName(member);
      const message = `${subject} is used here, but ${heir ? `${heir.name} no longer inherits it` : "it is now private"}`;
      const cause = editedSignature(heir ?? member, inquiry.edits);
      return [{ file, line: use.line, cause, subject, message, doubt: strongest(doubts) }];
    });
  });
}

/** The doubts of a use that reaches the member from outside its type. Undefined for any other use. */
function asPrivate(inquiry: Inquiry, file: SourceFile, use: Reference, member: CodeSymbol): Doubts | undefined {
  const { name, line } = use;
  const meant = inquiry.resolver.certain(file, use, NO_GUESSES);
  // A nested type, a companion and another part of the type all see it.
  const outermost = lineage(member).at(-1)?.name;
  const isInside = lineage(file.symbolAt(line)).some((one) => one.name === outermost);
  if (isInside || !meant.includes(member) || !meant.every(({ isPrivate }) => isPrivate)) return undefined;
  const types = typesSearched(inquiry, file, use).filter((type) => type.is === "scope");
  return [
    // Plain JavaScript, reflection and a type such as `A["m"]` all pass the mark by.
    (use.quoted || ignoresArity(file) || file.line(line).includes(`["${name}"]`)) && LIKELY,
    ...doubtsOfUse({ file, line }, name),
    ...doubtsOfBuild(inquiry, file, member.file.path),
    doubtAcrossLanguages(file, member),
    ...types.flatMap((type) => [
      ...doubtsOfType(inquiry, type, name, member),
      ...doubtsFromExtensions(inquiry, type, name, (other) => other !== member),
    ]),
  ];
}

/** The doubts of a use that seeks the member in `heir`, and finds nothing. Undefined for any other use. */
function asInherited(
  inquiry: Inquiry,
  file: SourceFile,
  use: Reference,
  member: CodeSymbol,
  heir: CodeSymbol,
): Doubts | undefined {
  const isThroughHeir = typesSearched(inquiry, file, use)
    .flatMap((type) => (type.is === "scope" ? ancestryOf(inquiry, type).types : []))
    .some((type) => scopeKey(type) === scopeKey(bodyOf(heir)));
  const isLost = isThroughHeir && inquiry.resolver.certain(file, use, NO_GUESSES).length === 0;
  return isLost ? doubtsOfName(inquiry, file, use, member) : undefined;
}
