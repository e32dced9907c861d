// The check for types that lack a method which the change added to what they implement.

import { groupBy, unique } from "../collections.ts";
import type { Language } from "../languages/language.ts";
import type { ScopeValue } from "../resolve/values.ts";
import { headName, type Reference } from "../syntax/facts.ts";
import { linesFrom } from "../text/lines.ts";
import { wholeWord } from "../text/words.ts";
import { type Address, addressOf, definitionAt } from "../workspace/addresses.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { qualifiedName, scopeKey } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { editedSignature } from "./causes.ts";
import { strongest } from "./doubts/doubt.ts";
import { doubtsOfImplementer } from "./doubts/implementers.ts";
import type { Inquiry, Part, Search } from "./inspection/inquiry.ts";
import type { Lead } from "./lead.ts";

/** Methods that the change added, with no default, to a type that others implement. */
export interface Demand {
  contract: Address;
  methods: Address[];
  /** The type whose implementers are sought: the contract, or an abstract type below it. */
  through: { name: string; body: string; language?: Language };
}

export function demandsIn({ workspace, edits }: Part): Demand[] {
  const added = [...edits.symbols.values()]
    .filter(({ status, symbol }) => status === "added" && isDemand(symbol) && symbol.parent?.body === symbol.scope)
    .map(({ symbol }) => symbol);
  // A type that is new has no implementers yet that could have been forgotten.
  return [...groupBy(added, ({ parent }) => parent as CodeSymbol)]
    .filter(([contract]) => workspace.counterpartOf(contract))
    .map(([contract, methods]) => ({
      contract: addressOf(contract),
      methods: methods.map(addressOf),
      through: throughOf(contract),
    }));
}

/** Types that lack a method which is now demanded of them. Each round goes one abstract type further down. */
export function missingImplementations(demands: Demand[], workspace: Workspace, search: Search): Lead[] {
  const found: Lead[][] = [];
  const seen = new Set<string>();
  for (let round = demands; round.length > 0; ) {
    const next: Demand[] = [];
    const passOn = (demand: Demand, heir: CodeSymbol) => {
      const through = throughOf(heir);
      const key = JSON.stringify([demand.contract, through.body]);
      if (!seen.has(key)) next.push({ ...demand, through });
      seen.add(key);
    };
    const namesakes = groupBy(round, ({ through }) => `${through.name} ${through.language?.name}`);
    const sought = Array.from(namesakes.values(), (alike) => {
      const { name, language } = (alike[0] as Demand).through;
      const byBody = groupBy(alike, ({ through }) => through.body);
      return { name, language, paths: workspace.kinMentioning(name, language), byBody };
    });
    found.push(
      search(sought, (inquiry, file, { name, language, byBody }) => {
        const implementers = (language?.implicitInterfaces ? usedAs : subtypesIn)(inquiry, file, name);
        return implementers.flatMap(({ type, of }) =>
          (byBody.get(of) ?? []).flatMap((demand) => {
            if (!isAbstract(type)) return lacksOf(inquiry, type, demand);
            const heir = type.file.opener(type.scope);
            if (heir && !type.file.language?.checks.implementsApart) passOn(demand, heir);
            return [];
          }),
        );
      }),
    );
    round = next;
  }
  return found.flat();
}

function throughOf({ name, file, body = 0 }: CodeSymbol): Demand["through"] {
  return { name, body: scopeKey({ file, scope: body }), language: file.language };
}

function isAbstract({ file, scope }: ScopeValue): boolean {
  const opener = file.opener(scope);
  return (
    !file.language?.implicitInterfaces &&
    Boolean(opener?.abstract || opener?.isInterface || file.symbolsIn(scope).some(isDemand))
  );
}

/** A type that lacks an older method too has them from somewhere that we do not see. */
function lacksOf(inquiry: Inquiry, type: ScopeValue, demand: Demand): Lead[] {
  const contract = definitionAt(inquiry.workspace, demand.contract);
  const methods = demand.methods.flatMap((method) => definitionAt(inquiry.workspace, method) ?? []);
  const members = contract?.file.symbolsIn(contract.body ?? 0) ?? [];
  const has = ({ name }: CodeSymbol) => membersOf(inquiry, type, name).some(({ abstract }) => !abstract);
  if (!members.filter((member) => isDemand(member) && !methods.includes(member)).every(has)) return [];
  return methods.filter((method) => !has(method)).map((method) => findingFor(inquiry, type, method));
}

function isDemand({ kind, abstract, reach, file, line }: CodeSymbol): boolean {
  return (
    kind === "function" &&
    abstract === true &&
    reach === "member" &&
    !file.language?.checks.optionalMethod?.test(file.line(line))
  );
}

function membersOf({ resolver: { evaluator } }: Inquiry, type: ScopeValue, name: string): CodeSymbol[] {
  const { lookup } = evaluator;
  const { kind, owner } = type.file.scope(type.scope);
  // An extension may leave the method to the type's body, or to another extension.
  const whole =
    kind === "extension" && !type.file.language?.checks.implementsApart ? evaluator.valuesOf(owner, type.file) : [];
  return [...[type, ...whole].flatMap((one) => lookup.members(one, name)), ...lookup.inherited(type, name)];
}

function findingFor(inquiry: Inquiry, type: ScopeValue, method: CodeSymbol): Lead {
  const { file, scope } = type;
  const { start, owner } = file.scope(scope);
  const opener = file.opener(scope);
  const name = opener?.name ?? (headName(owner) || "This class");
  return {
    kind: "missing-implementation",
    rule: "missing-implementation",
    file,
    line: opener?.line ?? start,
    cause: editedSignature(method, inquiry.edits),
    subject: qualifiedName(method),
    message: `${name} lacks the new ${qualifiedName(method)}`,
    evidence: method,
    doubt: strongest(doubtsOfImplementer(inquiry, type, method)),
  };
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
