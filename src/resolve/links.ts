// A link is one line's use of one definition. This finds those that start on given lines.

import type { Reference, Usage } from "../syntax/facts.ts";
import type { CodeSymbol, SourceFile } from "../workspace/source-file.ts";
import type { Resolver } from "./resolver.ts";

/** One line's use of one definition. */
export interface Link {
  file: SourceFile;
  line: number;
  usage: Usage | "override";
  target: CodeSymbol;
  confidence: number;
  /** Kept by the search for users. */
  reference?: Reference;
}

/** Below this, a link is a guess that should be shown as one. */
export const CONFIDENT = 0.5;

/** Pass as `guessIn` to follow only what the source states. Far from the change, a guess is not worth a parse. */
export const NO_GUESSES: ReadonlySet<string> = new Set();

/** What these lines use, and what the members declared on them override. */
export function linksFrom(
  resolver: Resolver,
  file: SourceFile,
  lines: number[],
  guessIn?: ReadonlySet<string>,
): Link[] {
  file.reveal(lines);
  const uses = lines.flatMap((line) =>
    file
      .referencesOn(line)
      .flatMap((reference) =>
        resolver
          .resolve(file, reference, guessIn)
          .map(({ symbol, confidence }): Link => ({ file, line, usage: reference.usage, target: symbol, confidence })),
      ),
  );
  // A test's parameter stands for the fixture of its name.
  const supplied = uses.flatMap((link) =>
    link.target.kind === "parameter"
      ? resolver.evaluator.fixturesOf(link.target).map((target) => ({ ...link, target }))
      : [],
  );
  const wanted = new Set(lines);
  const overrides = file.symbols
    .filter(({ reach, kind, line }) => (reach === "member" || kind === "function") && wanted.has(line))
    .flatMap((member) =>
      resolver.hierarchy
        .overridden(member)
        .slice(0, 1)
        .map((target): Link => ({ file, line: member.line, usage: "override", target, confidence: 1 })),
    );
  return [...uses, ...supplied, ...overrides];
}
