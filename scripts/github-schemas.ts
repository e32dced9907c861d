// Cuts GitHub's OpenAPI description, 400 MB when installed, down to the JSON Schemas that the fake GitHub checks.
import { writeFileSync } from "node:fs";
import { npm } from "./npm.ts";
import { download, extract } from "./npm-tarball.ts";

const SOURCE = {
  package: "@octokit/openapi",
  version: "24.0.0",
  integrity: "sha512-KIpEIm6oND1tyTT3m/xyJZVJuduifs9BKLevaIjm+MBheg4ossTzLrx2leNgJoXccoIx5SjGGH/Esu/yecjirg==",
};
const TARGET = "__tests__/support/github/openapi.generated.json";
const OPERATIONS = [
  "apps/create-installation-access-token",
  "apps/list-installations",
  "apps/list-repos-accessible-to-installation",
  "checks/create",
  "checks/list-for-ref",
  "checks/update",
  "git/list-matching-refs",
  "issues/create-comment",
  "issues/list-comments",
  "issues/update-comment",
  "pulls/create-review",
  "pulls/get",
  "pulls/list",
  "pulls/list-files",
  "pulls/list-review-comments",
  "pulls/list-reviews",
  "reactions/create-for-issue-comment",
  "repos/compare-commits-with-basehead",
  "repos/get-collaborator-permission-level",
  "repos/get-content",
  "users/get-authenticated",
];
const NOT_CONSTRAINTS = /^(description|title|examples?|default|deprecated|discriminator|readOnly|x-.*)$/;

type Schema = Record<string, unknown>;
type Reference = { $ref: string };
type Content = { content?: Record<string, { schema?: Schema }> };
type Parameter = { name: string; in: string; required?: boolean; schema: Schema };
interface Operation {
  operationId: string;
  parameters?: (Parameter | Reference)[];
  requestBody?: Content;
  responses: Record<string, Content | Reference>;
}

const tarball = download(SOURCE);
const api: { paths: Record<string, Record<string, Operation>>; components: Record<string, Record<string, unknown>> } =
  JSON.parse(extract(tarball, "generated/api.github.com.json").toString());
const definitions: Record<string, Schema> = {};

function resolve<T extends object>(value: T | Reference): T {
  if (!("$ref" in value)) return value;
  const [, , kind = "", name = ""] = value.$ref.split("/");
  return api.components[kind]?.[name] as T;
}

function mapValues<T, U>(record: Record<string, T>, change: (value: T, key: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

function define(reference: Reference): Reference {
  const name = reference.$ref.replace(/.*\//, "");
  if (!definitions[name]) {
    // Taken first, as a schema may refer to itself.
    definitions[name] = {};
    definitions[name] = convert(resolve<Schema>(reference));
  }
  return { $ref: `github#/definitions/${name}` };
}

function convert({ nullable, ...schema }: Schema): Schema {
  if (typeof schema.$ref === "string") return define({ $ref: schema.$ref });
  const constraints = Object.entries(schema).filter(([keyword]) => !NOT_CONSTRAINTS.test(keyword));
  const converted = mapValues(Object.fromEntries(constraints), (value, keyword) => {
    if (keyword === "properties") return mapValues(value as Record<string, Schema>, convert);
    if (/^(all|any|one)Of$/.test(keyword)) return (value as Schema[]).map(convert);
    return typeof value === "object" && !Array.isArray(value) ? convert(value as Schema) : value;
  });
  return nullable ? { anyOf: [{ type: "null" }, converted] } : converted;
}

function jsonSchema(carrier: Content | Reference = {}): Schema | undefined {
  const schema = resolve(carrier).content?.["application/json"]?.schema;
  return schema && convert(schema);
}

function parameterSchema({ parameters = [] }: Operation, place: string): Schema {
  const here = parameters.map(resolve<Parameter>).filter((parameter) => parameter.in === place);
  return {
    type: "object",
    properties: Object.fromEntries(here.map(({ name, schema }) => [name, convert(schema)])),
    required: here.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  };
}

const everyOperation = Object.entries(api.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ route: `${method.toUpperCase()} ${path}`, ...operation })),
);
const operations = OPERATIONS.map((id) => {
  const operation = everyOperation.find(({ operationId }) => operationId === id);
  if (!operation) throw new Error(`GitHub describes no operation ${id}`);
  return {
    id,
    route: operation.route,
    path: parameterSchema(operation, "path"),
    query: parameterSchema(operation, "query"),
    body: jsonSchema(operation.requestBody),
    replies: mapValues(operation.responses, (reply) => jsonSchema(reply)),
  };
});
const source = `${SOURCE.package} ${SOURCE.version}, cut down by scripts/github-schemas.ts`;
const licence = extract(tarball, "LICENSE").toString();
writeFileSync(TARGET, `${JSON.stringify({ source, licence, operations, definitions })}\n`);
npm(["exec", "--no", "--", "biome", "format", "--write", TARGET]);
console.log(`${operations.length} operations and ${Object.keys(definitions).length} definitions in ${TARGET}`);
