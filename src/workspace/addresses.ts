// A definition's address is plain data, so it outlasts the workspace that parsed the file.

import type { CodeSymbol } from "./source-file.ts";
import type { Workspace } from "./workspace.ts";

/** In head. */
export interface Address extends Pick<CodeSymbol, "name" | "line" | "scope"> {
  path: string;
}

export function addressOf({ file, name, line, scope }: CodeSymbol): Address {
  return { path: file.path, name, line, scope };
}

export function definitionAt(workspace: Workspace, { path, name, line, scope }: Address): CodeSymbol | undefined {
  const file = workspace.open(path);
  file?.reveal([line]);
  return file?.symbolsNamed(name).find((symbol) => symbol.line === line && symbol.scope === scope);
}
