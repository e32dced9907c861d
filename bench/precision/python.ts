import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Checker, ELSEWHERE, type Place } from "./checker.ts";
import { startLanguageServer } from "./language-server.ts";

const PYRIGHT = "pyright@1.1.403";

interface Location {
  uri: string;
  range: Record<"start" | "end", { line: number; character: number }>;
}

/** Pyright's "go to definition". */
export const askPyright: Checker = async (root, sites, scratch) => {
  execFileSync("npm", ["install", "--prefix", scratch, "--ignore-scripts", "--no-audit", "--silent", PYRIGHT]);
  const server = startLanguageServer(join(scratch, "node_modules/pyright/langserver.index.js"), root);
  try {
    const rootUri = pathToFileURL(root).href;
    const workspaceFolders = [{ uri: rootUri, name: "project" }];
    await server.ask("initialize", { processId: process.pid, rootUri, workspaceFolders, capabilities: {} });
    server.tell("initialized", {});
    server.tell("workspace/didChangeConfiguration", { settings: {} });
    const answers: Place[][] = [];
    for (const { path, line, column } of sites) {
      const found = await server.ask("textDocument/definition", {
        textDocument: { uri: pathToFileURL(join(root, path)).href },
        position: { line: line - 1, character: column },
      });
      answers.push(((found ?? []) as Location[]).map(placeOf));
    }
    return answers;
  } finally {
    server.stop();
  }
};

function placeOf({ uri, range: { start, end } }: Location): Place {
  const isModule = end.line === 0 && end.character === 0;
  return isModule ? ELSEWHERE : { path: fileURLToPath(uri), line: start.line + 1 };
}
