import { readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { fill } from "./fill.ts";

const { operations, definitions } = JSON.parse(
  readFileSync(new URL("openapi.generated.json", import.meta.url), "utf8"),
);

// GitHub answers null for a deleted fork, which its description leaves out.
for (const name of ["pull-request", "pull-request-simple"]) {
  const head = definitions[name].properties.head.properties;
  head.repo = { anyOf: [{ type: "null" }, head.repo] };
}

/** Ajv compiles a schema on first use and keeps it. The options make that quick, as each test file pays for it. */
function checker(options = {}) {
  const quick = { strict: false, meta: false, validateSchema: false, inlineRefs: false, code: { optimize: false } };
  const ajv = addFormats(new Ajv({ ...quick, ...options, allErrors: true, logger: false }));
  ajv.addSchema({ definitions }, "github");
  return (dataVar, schema, value) => {
    if (!ajv.validate(schema, value)) throw new Error(`against OpenAPI, ${ajv.errorsText(ajv.errors, { dataVar })}`);
  };
}
const checkJson = checker();
const checkText = checker({ coerceTypes: true });

const shapeOf = (route) => route.replace("/acme/shop", "/:owner/:repo").replace(/:\w+|\{\w+\}/g, "*");

/** What GitHub's description asks of one of the fake's routes. Both of its functions throw at a breach. */
export function contractOf(route) {
  const operation = operations.find((candidate) => shapeOf(candidate.route) === shapeOf(route));
  if (!operation) throw new Error(`no schema for ${route}: add its operation to scripts/github-schemas.ts`);
  const names = [...operation.route.replace("/{owner}/{repo}", "").matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  return {
    checkRequest({ params, url, json }) {
      const path = Object.fromEntries(names.map((name, index) => [name, params[index]]));
      checkText("path", operation.path, route.includes("/repos/") ? { owner: "acme", repo: "shop", ...path } : path);
      checkText("query", operation.query, Object.fromEntries(url.searchParams));
      if (operation.body) checkJson("body", operation.body, json);
    },
    /** The reply, with the required fields that the route left out. */
    completeReply(reply) {
      // GitHub lists only some of the refusals that an operation can meet.
      const schema = operation.replies[reply.status] ?? (reply.status >= 400 && definitions["basic-error"]);
      if (!schema) throw new Error(`against OpenAPI, ${operation.id} never answers ${reply.status}`);
      const body = fill(reply.body, schema, definitions);
      checkJson("reply", schema, body);
      return { ...reply, body };
    },
  };
}
