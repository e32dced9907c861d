import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { parse } from "yaml";
import { optionsSchema } from "../../src/config.ts";

const action = parse(readFileSync("action.yml", "utf8"));

test("action.yml has every option of the schema, in its words and with no default", () => {
  const { "github-token": token, comment, ...options } = action.inputs;
  const schema = Object.entries(optionsSchema.shape).map(([name, { description }]) => [name, { description }]);
  expect(options).toEqual(Object.fromEntries(schema));
  expect(comment).not.toHaveProperty("default");
  expect(token.default).toBe("${{ github.token }}");
});

test("the manual names every input and output", () => {
  const manual = readFileSync("docs/action.md", "utf8");
  const names = Object.keys({ ...action.inputs, ...action.outputs });
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
