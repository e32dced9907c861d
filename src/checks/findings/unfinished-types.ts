// The check for a type that the change adds, and that lacks a method of what it implements.

import type { ScopeValue } from "../../resolve/values.ts";
import type { Scope } from "../../syntax/facts.ts";
import type { Lead } from "../lead.ts";
import { ancestryOf, headingOf } from "./doubts/holders.ts";
import { has, isAbstract, isOwed, lackOf } from "./inspection/contracts.ts";
import { editedSourceIn } from "./inspection/edited.ts";
import type { FindingCheck, Search } from "./inspection/inquiry.ts";

export const unfinishedTypes: FindingCheck<string> = {
  kind: "missing-implementation",
  read: editedSourceIn,
  seek: judgeNewTypes,
};

/** Short of proof it raises nothing. */
function judgeNewTypes(paths: string[], search: Search): Lead[] {
  return search([{ name: "new types", paths, isBestEffort: true }], (inquiry, file) => {
    const { isApproximate, abstractByOmission, implementsApart } = file.language?.checks ?? {};
    if (isApproximate || abstractByOmission || file.language?.implicitInterfaces) return [];
    const isNew = ({ id, start }: Scope) => {
      const opener = file.opener(id);
      if (!inquiry.edits.touches(file, opener?.line ?? start)) return false;
      if (!opener) return implementsApart;
      // An enum's cases may each have the method, and a declared class only describes another.
      const isWhole = opener.kind === "class" && !headingOf(opener).some((word) => /^(enum|declare)$/.test(word));
      return isWhole && !inquiry.workspace.counterpartOf(opener);
    };
    return file
      .scopesWithBases()
      .filter(isNew)
      .flatMap(({ id }) => {
        const type: ScopeValue = { is: "scope", file, scope: id };
        const ancestry = isAbstract(type) ? [] : ancestryOf(inquiry, type).types;
        if (ancestry.some((one) => one.file.hasSyntaxErrors || isMerged(one))) return [];
        return ancestry
          .slice(1, implementsApart ? 2 : undefined)
          .flatMap((contract) => contract.file.symbolsIn(contract.scope).filter(isOwed))
          .filter((method) => !ancestry.some((one) => has(inquiry, one, method)))
          .map((method) => lackOf(inquiry, type, method))
          .filter(({ doubt }) => !doubt);
      });
  });
}

/** A class and an interface of one name are one type, and the class need not write the interface's methods. */
function isMerged({ file, scope }: ScopeValue): boolean {
  const opener = file.opener(scope);
  return opener !== undefined && file.declared(opener.scope, opener.name, opener.reach).length > 1;
}
