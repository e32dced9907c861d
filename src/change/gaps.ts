// Finds the files that seem to lack what the added lines ask of them: a member, an export or a parameter.

import { isFunction } from "../resolve/evaluator.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { acceptsCount } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { EditSet } from "./edit-set.ts";

const MAX_LINES = 1000;

export function filesWithGaps(workspace: Workspace, resolver: Resolver, edits: EditSet): Set<string> {
  const paths = new Set<string>();
  const added = edits.files.flatMap(({ head, added }) =>
    head ? [...added].map((line) => ({ file: head, line })) : [],
  );
  for (const { file, line } of added.slice(0, MAX_LINES)) {
    for (const reference of file.referencesOn(line)) {
      const { name, receiver, call } = reference;
      const targets = resolver.resolve(file, reference).filter(({ confidence }) => confidence === 1);
      const functions = targets.map(({ symbol }) => symbol).filter(({ kind }) => kind === "function");
      if (call && !call.isOpen && !functions.some((symbol) => acceptsCount(symbol, call))) {
        for (const symbol of functions) paths.add(symbol.file.path);
      }
      // A name that only the changed files hold cannot come from a library or a supertype.
      const isNew = targets.length === 0 && [...workspace.mentions(name).keys()].every((path) => edits.fileAt(path));
      for (const owner of isNew ? resolver.evaluator.valuesOf(receiver, file) : []) {
        if (owner.is === "module") paths.add(owner.path);
        else if (owner.is === "scope" && (!isFunction(owner) || reference.usage === "keyword"))
          paths.add(owner.file.path);
      }
    }
  }
  return paths;
}
