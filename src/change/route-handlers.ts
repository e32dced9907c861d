// Finds the function that serves a route, where the two are written apart.

import { folderOf } from "../languages/paths.ts";
import { foldSingular, type Site } from "../names/family.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { type CodeSymbol, lineage } from "../workspace/source-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { countCodeLines, type EditSet } from "./edit-set.ts";

/** The first changed line of the handler, if it has one. */
export function editOfHandler(
  route: Site,
  workspace: Workspace,
  resolver: Resolver,
  edits: EditSet,
): { path: string; line: number } | undefined {
  if (!route.handler) return undefined;
  for (const changed of edits.symbols.values()) {
    const { symbol, lines } = changed;
    if (countCodeLines(changed) > 0 && serves(symbol, route, workspace, resolver))
      return { path: symbol.file.path, line: lines.head[0] ?? symbol.line };
  }
  return undefined;
}

/** Whether it is the route's handler, or lies in it: a class-based view is named for the methods in it. */
export function serves(symbol: CodeSymbol | undefined, route: Site, workspace: Workspace, resolver: Resolver): boolean {
  const { handler } = route;
  const named = handler && lineage(symbol).find(({ name }) => name === handler.name);
  if (!handler || named?.file.side !== "head") return false;
  const meaningsOf = (name: string) => {
    const file = workspace.open(route.path);
    const near = file?.referencesTo(name).find(({ line }) => line === route.line || line === route.line + 1);
    return file && near ? resolver.resolve(file, near).map(({ symbol }) => symbol) : [];
  };
  const { parent, file } = named;
  const [functions, types] = [meaningsOf(handler.name), meaningsOf(handler.holder)];
  if (functions.length > 0) return functions.includes(named);
  if (types.length > 0) return types.some((type) => type === parent);
  // Rails names a controller by convention alone.
  const spelled = (name = "") => foldSingular(name.replace(/Controller$/, ""));
  return (
    parent !== undefined &&
    spelled(parent.name) === spelled(handler.holder) &&
    folderOf(`/${file.path}`).endsWith(handler.folder ?? "")
  );
}
