// What a build offers, read through its public entry points. Each surface is a list of plain statements, so that
// "nothing was dropped" is a check that one list holds another. The build is the one that DIFFHALO_TEST_DIST names.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { parse } from "yaml";
import { scratchDir } from "../support/repository.ts";

export const fixturePath = (name) => fileURLToPath(new URL(`0.1.0/${name}`, import.meta.url));
const built = (name) => join(process.env.DIFFHALO_TEST_DIST, name);
const unique = (statements) => [...new Set(statements)].sort();

/** Does not block, since the fake servers run in this process. */
function node(args, env = {}) {
  const home = scratchDir();
  const options = {
    env: { PATH: process.env.PATH, NODE_OPTIONS: process.env.NODE_OPTIONS, HOME: home, LOCALAPPDATA: home, ...env },
  };
  return new Promise((resolve) => {
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

export const cli = (args, env) => node([built("cli.js"), ...args], env);

/** The value of an expression in which `library` is the bundled library. */
export async function inLibrary(expression) {
  const script = `import * as library from "${pathToFileURL(built("index.js"))}";
    import { readFileSync } from "node:fs";
    console.log(JSON.stringify(await (${expression})));`;
  const { status, stdout, stderr } = await node(["--input-type=module", "-e", script]);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Each command with its argument, each flag with whether it takes a value, and each listed choice. */
export async function commandLine() {
  const top = (await cli(["--help"])).stdout;
  const commands = [...top.matchAll(/^ {2}([a-z-]+) \[options\](?: ([[<]))?/gm)];
  const perCommand = commands.map(async ([, name, bracket]) => [
    name,
    ...(bracket ? [`${name} takes an argument`] : []),
    ...(bracket === "<" ? [] : [`${name} needs no argument`]),
    ...flagsIn((await cli([name, "--help"])).stdout).map((flag) => `${name} ${flag}`),
  ]);
  return unique([...flagsIn(top), ...(await Promise.all(perCommand)).flat()]);
}

function flagsIn(help) {
  const entries = help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)(?: <(.+?)>)?(.*(?:\n {3}.*)*)/gm);
  return [...entries].flatMap(([, short, long, value, meaning]) => {
    const listed = value?.includes("|") ? value : /\(choices:([^)]*)/.exec(meaning)?.[1].split("default:")[0];
    const names = [short, long].filter(Boolean).map((name) => (value ? `${name} <value>` : name));
    return [...names, ...(listed?.match(/[\w-]+/g) ?? []).map((choice) => `${long} ${choice}`)];
  });
}

export function actionMetadata(root) {
  const { inputs, outputs, runs } = parse(readFileSync(join(root, "action.yml"), "utf8"));
  return unique([
    ...Object.entries(inputs).map(([name, { required }]) => `${required ? "required" : "optional"} input ${name}`),
    ...Object.keys(outputs).map((name) => `output ${name}`),
    `runs ${runs.main}`,
  ]);
}

export async function packageEntries(root) {
  const { bin, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return unique([
    ...Object.keys(bin).map((name) => `bin ${name}`),
    ...Object.keys(exports).map((path) => `entry ${path}`),
    ...(await inLibrary("Object.entries(library).map(([name, value]) => `${typeof value} ${name}`)")),
  ]);
}

/** The names that a TypeScript file exports, types among them. */
export function exportedNames(path) {
  const text = readFileSync(path, "utf8");
  const declared = text.matchAll(/^export (?:declare |async )*(?:type|interface|class|function|const) (\w+)/gm);
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(([, list]) => list.split(","));
  return unique([
    ...[...declared].map(([, name]) => name),
    ...listed.flatMap((item) => item.match(/\w+(?=\s*$)/) ?? []),
  ]);
}

const LEAST_ARGUMENTS = { diff_context: {}, task_context: { task: "tax" }, expand_symbol: { symbol: "taxOn" } };

/** Each tool's arguments, and that it needs no others than it did. */
export async function mcpTools(repo) {
  const client = new Client({ name: "test", version: "0" });
  const args = [built("cli.js"), "mcp", "--repo", repo];
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  try {
    const { tools } = await client.listTools();
    const statements = tools.flatMap(({ name, inputSchema }) =>
      Object.entries(inputSchema.properties).map(([argument, { type }]) => `${name} ${argument}: ${type}`),
    );
    for (const [name, least] of Object.entries(LEAST_ARGUMENTS)) {
      const { content, isError } = await client.callTool({ name, arguments: least });
      if (!isError) statements.push(`${name} answers ${JSON.stringify(least)} with ${content[0].type}`);
    }
    return unique(statements);
  } finally {
    await client.close();
  }
}

/** Each field of a JSON Schema, with its types, its allowed values, and whether it is always there. */
export function promisedFields(schema, path = "result") {
  const forms = schema.anyOf ?? [schema];
  const types = unique(forms.flatMap(({ type }) => type));
  const inner = forms.flatMap(({ properties = {}, required = [], items, prefixItems = [], ...form }) => [
    ...(form.enum ?? ("const" in form ? [form.const] : [])).map((value) => `${path} may be ${value}`),
    ...required.map((name) => `${path}.${name} is always there`),
    ...Object.entries(properties).flatMap(([name, field]) => promisedFields(field, `${path}.${name}`)),
    ...(items ? promisedFields(items, `${path}[]`) : []),
    ...prefixItems.flatMap((item, index) => promisedFields(item, `${path}[${index}]`)),
  ]);
  return unique([`${path}: ${types.join(" or ")}`, ...inner]);
}

/** Each field that a value has, with its type. A null says nothing of the type. */
export function presentFields(value, path) {
  if (value === null) return [path];
  if (Array.isArray(value)) return unique([`${path}: array`, ...value.flatMap((it) => presentFields(it, `${path}[]`))]);
  if (typeof value !== "object") return [path, `${path}: ${typeof value}`];
  return unique(Object.entries(value).flatMap(([name, field]) => presentFields(field, `${path}.${name}`)));
}
