// Finds the calls of many functions at once. Those of one name share a search, so a change to a thousand methods called
// `run` reads each file once.

import { bestFirst, firstOfEachKey, unique } from "../../../collections.ts";
import { misfit, ownArguments } from "../../../resolve/binding.ts";
import { otherNamesOf } from "../../../resolve/generated.ts";
import { isVisibleOutside, renamingsIn, wordFor } from "../../../resolve/renamings.ts";
import type { Resolver } from "../../../resolve/resolver.ts";
import { UserSearch } from "../../../resolve/users.ts";
import type { Reference } from "../../../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../../../workspace/source-file.ts";
import { entityKey, isConstructor, qualifiedName, subjectFor } from "../../../workspace/symbols.ts";
import type { Lead } from "../../lead.ts";
import type { Form } from "./constructors.ts";
import type { Inquiry, Part, Search, Sought, Suspicion } from "./inquiry.ts";
import { searchInRounds } from "./rounds.ts";

/** A function whose calls are wanted. */
export interface Callee {
  path: string;
  title: string;
  /** The entity keys of the function and, for a constructor, of its class. */
  key: string;
  subjectKey: string;
  /** One object for all the callees that are sought in the same way. */
  sought: SoughtCalls;
}

interface SoughtCalls extends Sought {
  id: string;
  names: string[];
  constructorName?: string;
}

/** A use that the source states, and so no guess. */
export interface CallSite {
  file: SourceFile;
  reference: Reference;
  target: CodeSymbol;
}

export function calleesOf({ workspace, resolver }: Part, symbols: CodeSymbol[]): Callee[] {
  const plans = new Map<string, SoughtCalls>();
  return symbols.map((symbol) => {
    const { name, file } = symbol;
    const subject = subjectFor(symbol);
    const language = isVisibleOutside(subject) ? file.language : undefined;
    const others = [...workspace.autoImportNames(subject), ...otherNamesOf(symbol).map((other) => other.name)];
    const names = unique([name, subject.name, ...others]);
    const id = JSON.stringify([names, language && subject.name !== "default" ? language.name : file.path]);
    const sought = plans.get(id) ?? {
      id,
      name,
      names,
      language,
      paths: new UserSearch(workspace, resolver, symbol).pending,
      constructorName: isConstructor(symbol) ? name : undefined,
    };
    plans.set(id, sought);
    return {
      path: file.path,
      title: qualifiedName(subject),
      key: entityKey(symbol),
      subjectKey: entityKey(subject),
      sought,
    };
  });
}

export function judgeCalls(
  callees: Callee[],
  search: Search,
  judge: (inquiry: Inquiry, site: CallSite) => Suspicion | undefined,
): Lead[] {
  const homes = new Set(callees.map(({ path }) => path));
  const [keys, subjectKeys] = [new Set(callees.map(({ key }) => key)), new Set(callees.map((one) => one.subjectKey))];
  const isSought = (symbol: CodeSymbol) => keys.has(entityKey(symbol)) || subjectKeys.has(entityKey(symbol));
  const first = firstOfEachKey(callees, ({ sought }) => sought.id).map(({ sought }) => sought);
  const found = searchInRounds(first, (round, passOn) =>
    search(round, (inquiry, file, sought) => {
      const { workspace, resolver } = inquiry;
      const { own, offered } = renamingsIn(workspace, resolver, file, { ...sought, isSought });
      for (const name of offered) {
        const [word, language] = [wordFor(name, file), file.language];
        const key = JSON.stringify([sought.name, name, word, language?.name]);
        const paths = workspace.kinMentioning(word, language);
        passOn(key, { ...sought, names: unique([sought.name, name]), language, paths });
      }
      const references = unique([...sought.names, ...own]).flatMap((name) => file.referencesTo(name));
      return references.flatMap((reference) => {
        const targets = resolver.certain(file, reference, homes).filter((symbol) => keys.has(entityKey(symbol)));
        return firstOfEachKey(targets, entityKey).flatMap(
          (target) => judge(inquiry, { file, reference, target }) ?? [],
        );
      });
    }),
  );
  const turns = new Map(unique(callees.map(({ title }) => title)).map((title, turn) => [title, turn]));
  return bestFirst(found, ({ subject }) => -(turns.get(subject) ?? 0));
}

/** Why the call does not suit the function, if it does not. */
export function misfitOf(
  { evaluator }: Resolver,
  file: SourceFile,
  use: Reference,
  { callee, parameters }: Form,
): string | undefined {
  return misfit(ownArguments(evaluator, file, use, callee), callee, parameters);
}
