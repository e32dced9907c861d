import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { FILE_OPTIONS, optionsSchema, TASK_OPTIONS } from "../../src/config/options.ts";

const OWN_INPUTS = [
  "test-report",
  "github-token",
  "comment",
  "summary",
  "artifact",
  "artifact-name",
  "fail-on-error",
  "pull-request",
  "split",
  "review",
  "review-forks",
  ...["", "-provider", "-url", "-key", "-max-requests", "-max-turns", "-total-tokens", "-max-tokens", "-timeout"].map(
    (end) => `model${end}`,
  ),
  "model-pull-tokens",
  "model-deadline",
  "model-workspace",
];
const action = parse(readFileSync("action.yml", "utf8"));
const manual = readFileSync("docs/action.md", "utf8");

test("action.yml has every option of the schema, in its words and with no default", () => {
  const options = Object.entries(action.inputs).filter(([name]) => !OWN_INPUTS.includes(name));
  const schema = Object.entries(optionsSchema.shape)
    .filter(([name]) => ![...TASK_OPTIONS, ...FILE_OPTIONS].includes(name))
    .map(([name, { description }]) => [name, { description }]);
  expect(Object.fromEntries(options)).toEqual(Object.fromEntries(schema));
  expect(OWN_INPUTS.filter((name) => "default" in action.inputs[name])).toEqual(["github-token"]);
  expect(action.inputs["github-token"].default).toBe("${{ github.token }}");
});

test("the manual names every input and output, and quotes the plain workflow", () => {
  const names = Object.keys({ ...action.inputs, ...action.outputs });
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  expect(manual).toContain(readFileSync("docs/workflows/diffhalo.yml", "utf8"));
});

const WORKFLOWS = readdirSync("docs/workflows").filter((name) => name !== "gitlab-ci.yml");

// actionlint cannot know the inputs of an Action in another repository.
test.each(WORKFLOWS)("%s is in the manual, limits its token and uses real inputs", (name) => {
  const workflow = parse(readFileSync(`docs/workflows/${name}`, "utf8"));
  const steps = Object.values(workflow.jobs).flatMap((job) => job.steps);
  const ours = steps.find(({ uses }) => uses?.startsWith("OWNER/diffhalo@"));
  expect(manual).toContain(`(workflows/${name})`);
  expect(workflow).toHaveProperty("permissions");
  expect(Object.keys(action.inputs)).toEqual(expect.arrayContaining(Object.keys(ours.with ?? {})));
});
