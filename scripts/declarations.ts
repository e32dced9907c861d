// The compiler's own declarations would name zod's types, which users do not have. So each type is spelt out.
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
/** Types that every user has. */
const GLOBALS = ["AbortSignal", "Array", "ErrorOptions", "Promise", "ReadonlyArray"];

/** One self-contained declaration file for what `src/index.ts` exports. */
export function declarations(): string {
  const entry = `${ROOT}src/index.ts`;
  const { config } = ts.readConfigFile(`${ROOT}tsconfig.json`, ts.sys.readFile);
  const program = ts.createProgram([entry], ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT).options);
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(entry) as ts.SourceFile) as ts.Symbol;
  const exported = checker.getExportsOfModule(module).map((alias) => ({
    name: alias.name,
    symbol: alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
  }));
  const types = exported.filter(({ symbol }) => symbol.flags & ts.SymbolFlags.Type);
  const writer = new Writer(
    checker,
    new Map(types.map(({ name, symbol }) => [checker.getDeclaredTypeOfSymbol(symbol), name])),
  );
  const statements = exported.map(({ name, symbol }) => writer.statement(name, symbol));
  return `// Generated from src/index.ts by \`npm run bundle\`.\n\n${statements.join("\n\n")}\n`;
}

class Writer {
  constructor(
    private readonly checker: ts.TypeChecker,
    private readonly names: Map<ts.Type, string>,
  ) {}

  statement(name: string, symbol: ts.Symbol): string {
    const start = `${this.comment(symbol)}export`;
    const value = this.checker.getTypeOfSymbol(symbol);
    const [call] = [...value.getCallSignatures(), ...value.getConstructSignatures()];
    if (call && symbol.flags & ts.SymbolFlags.Function)
      return `${start} declare function ${name}${this.parameters(call)}: ${this.type(call.getReturnType())};`;
    if (!(symbol.flags & ts.SymbolFlags.Type)) return `${start} declare const ${name}: ${this.type(value)};`;
    const type = this.checker.getDeclaredTypeOfSymbol(symbol);
    if (!call) return `${start} type ${name} = ${this.spelt(type)};`;
    const own = type.getProperties().filter((member) => symbol.members?.has(member.escapedName));
    const [base] = type.getBaseTypes() ?? [];
    const members = [`constructor${this.parameters(call)};`, ...own.map((member) => this.property(member))];
    return `${start} declare class ${name}${base ? ` extends ${base.symbol.name}` : ""} ${block(members)}`;
  }

  private type(type: ts.Type): string {
    return this.names.get(type) ?? this.spelt(type);
  }

  private spelt(type: ts.Type): string {
    const { checker } = this;
    if (type.isUnion()) {
      // Sorted, since the checker's order depends on what it met first.
      const members = [...new Set(type.types.map((member) => this.type(member)))].sort();
      return members.join(" | ").replace("false | true", "boolean");
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return checker.typeToString(type);
    const isReference = (type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference;
    const given = () =>
      (isReference ? checker.getTypeArguments(type as ts.TypeReference) : []).map((it) => this.type(it));
    if (checker.isTupleType(type)) return `[${given().join(", ")}]`;
    const name = type.getSymbol()?.name ?? "";
    if (GLOBALS.includes(name)) return given().length > 0 ? `${name}<${given().join(", ")}>` : name;
    if (type.isClass())
      throw new Error(`the library's types reach the class ${name}, which src/index.ts does not export`);
    const [call] = type.getCallSignatures();
    if (call) return `(${this.parameters(call)} => ${this.type(call.getReturnType())})`;
    return block([
      ...checker.getIndexInfosOfType(type).map((info) => `[key: ${this.type(info.keyType)}]: ${this.type(info.type)};`),
      ...type.getProperties().map((member) => this.property(member)),
    ]);
  }

  private property(symbol: ts.Symbol): string {
    const name = /^\w+$/.test(symbol.name) ? symbol.name : JSON.stringify(symbol.name);
    const mark = symbol.flags & ts.SymbolFlags.Optional ? "?" : "";
    return `${this.comment(symbol)}${name}${mark}: ${this.type(this.checker.getTypeOfSymbol(symbol))};`;
  }

  private parameters(signature: ts.Signature): string {
    const list = signature.parameters.map((symbol) => {
      const node = symbol.valueDeclaration as ts.ParameterDeclaration;
      const name = ts.isIdentifier(node.name) ? symbol.name : "request";
      return `${name}${this.checker.isOptionalParameter(node) ? "?" : ""}: ${this.type(this.checker.getTypeOfSymbol(symbol))}`;
    });
    return `(${list.join(", ")})`;
  }

  private comment(symbol: ts.Symbol): string {
    const text = ts.displayPartsToString(symbol.getDocumentationComment(this.checker));
    return text && `/** ${text.replace(/\s+/g, " ")} */\n`;
  }
}

function block(members: string[]): string {
  return `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;
}
