import { join } from "node:path";
import ts from "typescript";
import { type Checker, ELSEWHERE } from "./checker.ts";

/** The compiler's "go to definition". */
export const askTypeScript: Checker = (root, sites) => {
  const files = [...new Set(sites.map(({ path }) => join(root, path)))];
  const service = ts.createLanguageService({
    getCompilationSettings: () => ({
      strict: true,
      target: ts.ScriptTarget.ESNext,
      module: ts.ModuleKind.ESNext,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
      jsx: ts.JsxEmit.Preserve,
      types: [],
    }),
    getScriptFileNames: () => files,
    getScriptVersion: () => "0",
    getScriptSnapshot(path) {
      const text = ts.sys.readFile(path);
      return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
    },
    getCurrentDirectory: () => root,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    fileExists: ts.sys.fileExists,
    readFile: ts.sys.readFile,
  });
  const program = service.getProgram();
  return sites.map(({ path, line, column }) => {
    const source = program?.getSourceFile(join(root, path));
    if (!source) return [];
    const found = service.getDefinitionAtPosition(
      source.fileName,
      source.getPositionOfLineAndCharacter(line - 1, column),
    );
    return (found ?? []).flatMap(({ fileName, textSpan, kind, name }) => {
      // An alias is what is left of an import that leads nowhere.
      const home = kind === ts.ScriptElementKind.alias ? undefined : program?.getSourceFile(fileName);
      if (!home) return [];
      if (kind === ts.ScriptElementKind.moduleElement && name.startsWith('"')) return ELSEWHERE;
      return { path: fileName, line: home.getLineAndCharacterOfPosition(textSpan.start).line + 1 };
    });
  });
};
