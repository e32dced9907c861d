// Guesses what a member means from its name, when the source does not say.

import { bestFirst, ensure, sum } from "../collections.ts";
import { isProduct, isTestPath, subjectOf } from "../files/classify.ts";
import { isLibraryMethod } from "../languages/library-methods.ts";
import { closeness } from "../languages/paths.ts";
import { moduleNameOf } from "../languages/registry.ts";
import type { Reference, Term } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import { ownerName, parametersOf } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";

const UNDER_TEST = 6;

/** Weighs the members that `x.name` could mean when nothing says what `x` is. It reads lines, and parses nothing. */
export class Guesser {
  private readonly odds = new Map<string, Map<string, number>>();

  constructor(private readonly workspace: Workspace) {}

  /** For each file that seems to declare the member, best first, the chance that it is the one meant. */
  chances(file: SourceFile, { name, receiver }: Reference): Map<string, number> {
    const hint = typeNameSuggestedBy(receiver);
    // What a test is handed is most often the thing that it tests.
    const isHanded =
      receiver?.is === "name" &&
      isTestPath(file.path) &&
      file.symbolsNamed(receiver.name).some(({ kind }) => kind === "parameter");
    const weightOf = (path: string) =>
      this.evidence(file, path, hint) * (isHanded && this.isUnderTest(path, file) ? UNDER_TEST : 1);
    return ensure(this.odds, `${name} ${hint} ${isHanded} ${file.path}`, () => {
      const paths = file.language ? this.workspace.filesDeclaring(name, file.language, "memberDeclaration") : [];
      const evidence = paths.map((path) => ({ path, weight: weightOf(path) }));
      // The rest of the world could be meant too.
      const outside = file.language?.library.members.has(name) ? 6 : isLibraryMethod(file.language, name) ? 1 : 0.1;
      const total = outside + sum(evidence, ({ weight }) => weight);
      return new Map(bestFirst(evidence, ({ weight }) => weight).map(({ path, weight }) => [path, weight / total]));
    });
  }

  /** A name that the language's own library has too is no evidence, so something else must point to the holder. */
  isPlausible(file: SourceFile, { name, receiver, call }: Reference, member: CodeSymbol): boolean {
    // A call that the change breaks still suits the other version.
    const refuses = (version = member) => call?.keywords.some((keyword) => lacksParameter(version, keyword));
    if (refuses() && refuses(this.workspace.counterpartOf(member))) return false;
    if (!isLibraryMethod(file.language, name)) return true;
    const written = ownerName(member);
    const holder = written && written !== "default" ? written : moduleNameOf(member.file.path);
    const hint = typeNameSuggestedBy(receiver).toLowerCase();
    if (hint && (holder.toLowerCase().endsWith(hint) || hint.endsWith(holder.toLowerCase()))) return true;
    // The holder's own file names it anyway.
    return member.file.path !== file.path && this.workspace.mentions(holder).has(file.path);
  }

  private isUnderTest(path: string, test: SourceFile): boolean {
    if (isTestPath(path)) return false;
    return subjectOf(path) === subjectOf(test.path) || this.workspace.modules.importedBy(test).has(path);
  }

  private evidence(from: SourceFile, path: string, hint: string): number {
    const named = hint && this.workspace.mentions(hint).has(path) ? 3 : 1;
    if (path === from.path) return 2 * named;
    if (this.workspace.modules.importedBy(from).has(path)) return 1.5 * named;
    return (isProduct(path) ? 0.3 + 0.4 * closeness(from.path, path) : 0.02) * named;
  }
}

/** Members that a stranger could name: not the keys of a literal that is only passed along. */
export function guessableMembers(file: SourceFile, name: string): CodeSymbol[] {
  const members = file
    .membersNamed(name)
    .filter(({ kind, scope }) => kind === "function" || file.scope(scope).kind === "class");
  // Of a field's assignments, the first stands for the rest.
  return members.filter(
    ({ standalone, scope, line }) =>
      standalone || !members.some((other) => other.scope === scope && (other.standalone || other.line < line)),
  );
}

function lacksParameter(member: CodeSymbol, keyword: string): boolean {
  if (member.kind !== "function" || member.body === undefined || member.file.language?.gathersKeywords) return false;
  return !parametersOf(member).some(({ name, rest }) => rest || name === keyword);
}

/** `http_client` is probably an `HttpClient`. */
function typeNameSuggestedBy(receiver: Term | undefined): string {
  if (receiver?.is !== "name" && receiver?.is !== "member") return "";
  const name = receiver.name.replace(/(?:^[_#$@]*|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return /^[A-Z]\w{2}/.test(name) ? name : "";
}
