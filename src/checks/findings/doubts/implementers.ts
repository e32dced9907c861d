// All that may excuse a type from writing a method which was added to what it implements.

import type { ScopeValue } from "../../../resolve/values.ts";
import { headName } from "../../../syntax/facts.ts";
import type { CodeSymbol } from "../../../workspace/source-file.ts";
import type { Inquiry } from "../inspection/inquiry.ts";
import { doubtsFromAddedText } from "./added-code.ts";
import { type Doubts, LIKELY, possible } from "./doubt.ts";
import { ancestryOf, doubtsFromExtensions, doubtsOfType, headingOf } from "./holders.ts";
import { doubtsOfBuild } from "./lost-files.ts";
import { doubtAcrossLanguages } from "./misreading.ts";
import { doubtsOfUse } from "./precautions.ts";

/** Every object has these. */
const UNIVERSAL = /^(equals|hashCode|toString|name|ordinal|compareTo|Equals|GetHashCode|ToString)$/;

export function doubtsOfImplementer(inquiry: Inquiry, type: ScopeValue, method: CodeSymbol): Doubts {
  const { file, scope } = type;
  const { name } = method;
  const opener = file.opener(scope);
  const heading = opener ? headingOf(opener) : [];
  return [
    ...doubtsOfUse({ file, line: file.scope(scope).start }, name),
    ...doubtsOfType(inquiry, type, name),
    ...doubtsFromExtensions(
      inquiry,
      type,
      name,
      (member) => !member.abstract && member.file.scope(member.scope).bases.length === 0,
    ),
    ...doubtsFromAddedText(inquiry, name, file),
    doubtAcrossLanguages(file, method),
    ...doubtsOfBuild(inquiry, file, method.file.path),
    ...doubtsOfUse(method, name),
    method.file.lines.slice(method.start - 1, method.line).some((text) => /#\[cfg\b/.test(text)) &&
      possible("its feature is off"),
    // `Pick<T, ...>` and its like promise only a part.
    file.scope(scope).bases.some((base) => file.language?.library.wrappers?.has(headName(base))) && LIKELY,
    // Kotlin hands an interface to another object with `by`.
    heading.includes("by") && LIKELY,
    file.language?.overloads && UNIVERSAL.test(name) && LIKELY,
    ...(opener && file.language?.checks.abstractByOmission ? doubtsOfBeingMade(inquiry, type, opener) : []),
  ];
}

/** Where a class is abstract just by lacking a method, only making one is an error. */
function doubtsOfBeingMade(inquiry: Inquiry, type: ScopeValue, { name, file }: CodeSymbol): Doubts {
  const files = inquiry.workspace
    .kinMentioning(name, file.language)
    .flatMap((path) => inquiry.workspace.open(path) ?? []);
  const usages = files.flatMap((user) => user.referencesTo(name).map(({ usage }) => usage));
  const enforcedBy = file.language?.checks.abstractByOmission?.enforcedBy;
  const enforces = ({ file: home, scope }: ScopeValue) => {
    const opener = home.opener(scope);
    return opener !== undefined && enforcedBy?.test(headingOf(opener).join(" "));
  };
  return [
    usages.includes("inherit") && !usages.includes("call") && LIKELY,
    enforcedBy && !ancestryOf(inquiry, type).types.some(enforces) && possible("nothing calls it"),
  ];
}
