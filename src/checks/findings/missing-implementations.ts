// The check for types that the change leaves without a method of what they implement.

import { groupBy, unique } from "../../collections.ts";
import type { Language } from "../../languages/language.ts";
import type { ScopeValue } from "../../resolve/values.ts";
import { headName, type Reference } from "../../syntax/facts.ts";
import { linesFrom } from "../../text/lines.ts";
import { wholeWord } from "../../text/words.ts";
import { type Address, addressOf, definitionAt } from "../../workspace/addresses.ts";
import type { CodeSymbol, SourceFile } from "../../workspace/source-file.ts";
import { qualifiedName, scopeKey } from "../../workspace/symbols.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Lead } from "../lead.ts";
import { editedSignature, lossOfName } from "../shared/causes.ts";
import { ancestryOf } from "./doubts/holders.ts";
import { has, isAbstract, isDemand, isOwed, lackOf, nameOf } from "./inspection/contracts.ts";
import { editedSymbols } from "./inspection/edited.ts";
import type { FindingCheck, Inquiry, Part, Search, Suspicion } from "./inspection/inquiry.ts";
import { searchInRounds } from "./inspection/rounds.ts";

/** Methods with no default that the change added to a type that others implement, or took from one of those. */
interface Demand {
  contract: Address;
  methods: Address[];
  /** The type whose implementers are sought: the contract, or an abstract type below it. */
  through: { name: string; body: string; language?: Language };
  /** The type that had the method, and where. Only it and its subtypes are then judged. */
  lostBy?: { name: string; path: string };
}

export const missingImplementations: FindingCheck<Demand> = {
  kind: "missing-implementation",
  read: demandsIn,
  seek: typesLacking,
};

function demandsIn({ workspace, resolver, edits, gone }: Part): Demand[] {
  const isOfContract = (symbol: CodeSymbol) =>
    symbol.file.side === "head" && isDemand(symbol) && symbol.parent?.body === symbol.scope;
  const demandOf = (contract: CodeSymbol, methods: CodeSymbol[]): Demand => ({
    contract: addressOf(contract),
    methods: methods.map(addressOf),
    through: throughOf(contract),
  });
  const added = editedSymbols(edits).filter((symbol) => isOfContract(symbol) && !workspace.counterpartOf(symbol));
  // A type that is new has no implementers yet that could have been forgotten.
  const grown = [...groupBy(added, ({ parent }) => parent as CodeSymbol)].filter(([contract]) =>
    workspace.counterpartOf(contract),
  );
  const lost = gone.flatMap(({ symbol }) => {
    const { reach, abstract, file, parent } = symbol;
    const isTypeKept = parent ? workspace.counterpartOf(parent) : workspace.counterpart(file);
    if (reach !== "member" || abstract || !isTypeKept) return [];
    const lostBy = { name: qualifiedName(symbol).split(".").at(-2) ?? "", path: file.path };
    return resolver.hierarchy
      .overridden(symbol)
      .filter((method) => isOfContract(method) && isOwed(method))
      .map((method) => ({ ...demandOf(method.parent as CodeSymbol, [method]), lostBy }));
  });
  return [...grown.map(([contract, methods]) => demandOf(contract, methods)), ...lost];
}

/** Types that lack a method which is now demanded of them. Each round goes one abstract type further down. */
function typesLacking(demands: Demand[], search: Search, workspace: Workspace): Lead[] {
  return searchInRounds(demands, (round, passOn) => {
    const passTo = (heir: CodeSymbol, demand: Demand) => {
      const through = throughOf(heir);
      passOn(JSON.stringify([demand.contract, demand.methods, demand.lostBy, through.body]), { ...demand, through });
    };
    const namesakes = groupBy(round, ({ through }) => `${through.name} ${through.language?.name}`);
    const sought = Array.from(namesakes.values(), (alike) => {
      const { name, language } = (alike[0] as Demand).through;
      const byBody = groupBy(alike, ({ through }) => through.body);
      return { name, language, paths: workspace.kinMentioning(name, language), byBody };
    });
    return search(sought, (inquiry, file, { name, language, byBody }) => {
      const implementers = (language?.implicitInterfaces ? usedAs : subtypesIn)(inquiry, file, name);
      return implementers.flatMap(({ type, of }) =>
        (byBody.get(of) ?? []).flatMap((demand) => {
          if (!isAbstract(type)) return lacksOf(inquiry, type, demand);
          const heir = type.file.opener(type.scope);
          if (heir && !type.file.language?.checks.implementsApart) passTo(heir, demand);
          return [];
        }),
      );
    });
  });
}

function throughOf({ name, file, body = 0 }: CodeSymbol): Demand["through"] {
  return { name, body: scopeKey({ file, scope: body }), language: file.language };
}

/** A type that lacks an older method too has them from somewhere that we do not see. */
function lacksOf(inquiry: Inquiry, type: ScopeValue, demand: Demand): Suspicion[] {
  const contract = definitionAt(inquiry.workspace, demand.contract);
  const methods = demand.methods.flatMap((method) => definitionAt(inquiry.workspace, method) ?? []);
  const members = contract?.file.symbolsIn(contract.body ?? 0) ?? [];
  const { lostBy } = demand;
  if (lostBy && !ancestryOf(inquiry, type).types.some((one) => nameOf(one) === lostBy.name)) return [];
  const isLacking = (method: CodeSymbol) => !has(inquiry, type, method);
  const isOlder = (member: CodeSymbol) => isDemand(member) && !methods.includes(member);
  if (!lostBy && members.filter(isOlder).some(isLacking)) return [];
  return methods.filter(isLacking).map((method) => {
    const lead = lackOf(inquiry, type, method);
    return lostBy
      ? { ...lead, cause: lossOfName(method.name, lostBy.path, inquiry) }
      : {
          ...lead,
          cause: editedSignature(method, inquiry.edits),
          message: `${nameOf(type)} lacks the new ${lead.subject}`,
        };
  });
}

interface Implementer {
  type: ScopeValue;
  /** The key of the body of what it implements. */
  of: string;
}

/** The file's types, each with every supertype that it declares. */
function subtypesIn({ resolver }: Inquiry, file: SourceFile, name: string): Implementer[] {
  // A type inside a function is known only once that function is parsed.
  file.referencesTo(name);
  return file.scopesWithBases().flatMap(({ id, kind }) => {
    const type: ScopeValue = { is: "scope", file, scope: id };
    const bases = kind === "class" || kind === "extension" ? resolver.evaluator.basesOf(type) : [];
    return bases.flatMap((base) => (base.is === "scope" ? { type, of: scopeKey(base) } : []));
  });
}

/** Where nothing is declared, having the methods may be chance. A type counts if it is made where the interface is promised. */
function usedAs({ resolver }: Inquiry, file: SourceFile, name: string): Implementer[] {
  const rules = file.language?.implicitInterfaces;
  const meantBy = (use: Reference) => resolver.resolve(file, use).map(({ symbol }) => symbol);
  return file.referencesTo(name).flatMap((reference) => {
    const holder = file.symbolAt(reference.line);
    if (!holder || reference.line > holder.signatureEnd) return [];
    const promised =
      holder.kind === "function" && holder.body !== undefined ? file.resultOf(holder.body) : holder.value;
    if (headName(promised) !== name) return [];
    const lines = linesFrom(holder.line, holder.end).filter((line) => rules?.handsOver.test(file.line(line)));
    file.reveal(lines);
    const made = lines.flatMap((line) =>
      file.referencesOn(line).filter((use) => rules?.makes(wholeWord(use.name)).test(file.line(line))),
    );
    const types = unique(made.flatMap(meantBy)).flatMap(({ kind, file: home, body }): ScopeValue[] =>
      kind === "class" && body !== undefined ? [{ is: "scope", file: home, scope: body }] : [],
    );
    return meantBy(reference).flatMap((contract) => types.map((type) => ({ type, of: throughOf(contract).body })));
  });
}
