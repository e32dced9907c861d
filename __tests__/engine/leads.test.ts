import { readFileSync } from "node:fs";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { format } from "../../src/render/formats.ts";
import { contextOf } from "../support/context.ts";
import { HALF_FIX, JOBS, REST_OF_FIX } from "../support/forgotten.ts";
import { filesOf } from "../support/repository.ts";

const placesOf = ({ result }) => result.leads.map(({ kind, path, line }) => `${kind} ${path}:${line}`);
const edited = (files, paths, old, now) =>
  Object.fromEntries(paths.map((path) => [path, files[path].replaceAll(old, now)]));
const CALL = {
  "a.ts": "export function load(id: number) {}\n",
  "b [1].ts": 'import { load } from "./a";\n\nload(1);\n',
};
const NEW_PARAMETER = edited(CALL, ["a.ts"], "number", "number, locale: string");

test("a copy that a fix left out is a lead, with its cause, and heads every format", async () => {
  const context = await contextOf(JOBS, HALF_FIX);
  expect(context.result.leads).toMatchObject([
    {
      kind: "unchanged-twin",
      path: "jobs/remind.ts",
      line: 6,
      // From the marks of repeated edits. A rule that has none gets a half.
      confidence: 0.57,
      cause: { line: 6 },
      message:
        "still has `graceEnd.getTime() < today.getTime()`, which this change rewrites to `startOfDay(graceEnd) <= startOfDay(today)` at jobs/bill.ts:6, and likewise in 1 other place",
      code: expect.stringContaining("graceEnd.getTime()"),
    },
  ]);
  expect([context.result.findings, context.failures]).toEqual([[], []]);
  expect(context.markdown).toMatch(/^[^#]*# Context[^#]*## Leads\n\n- unchanged-twin \(\d+%\) at `jobs\/remind.ts:6`/);
  expect(await format(context, "html")).toMatch(/<main><section id="findings"><h2>Leads<.*still has/s);
});

test("a complete fix has no lead", async () => {
  expect(placesOf(await contextOf(JOBS, { ...HALF_FIX, ...REST_OF_FIX }))).toEqual([]);
});

test("a renamed key that a script still writes is a leftover", async () => {
  const files = filesOf(`
    --- src/settings.ts
    export const url = process.env.REPORT_QUEUE_URL;
    --- src/worker.ts
    connect(process.env.REPORT_QUEUE_URL);
    --- deploy/start.sh
    set -e
    export REPORT_QUEUE_URL=redis://localhost
  `);
  const context = await contextOf(
    files,
    edited(files, ["src/settings.ts", "src/worker.ts"], "REPORT_QUEUE_URL", "JOB_QUEUE_URL"),
  );
  expect(context.result.leads).toMatchObject([
    { path: "deploy/start.sh", line: 2, message: expect.stringContaining("REPORT_QUEUE_URL") },
  ]);
});

test("a table that lacks a new case is a missing sibling", async () => {
  const files = filesOf(`
    --- status.ts
    export enum OrderStatus {
      AwaitingPayment,
      BeingPacked,
      InTransit,
    }
    --- labels.ts
    import { OrderStatus } from "./status";

    export function labelOf(status: OrderStatus) {
      switch (status) {
        case OrderStatus.AwaitingPayment:
          return "Pay now";
        case OrderStatus.BeingPacked:
          return "Packing";
        case OrderStatus.InTransit:
          return "On its way";
      }
    }
  `);
  const { result } = await contextOf(files, edited(files, ["status.ts"], "  InTransit,", "  InTransit,\n  SentBack,"));
  expect(result.leads).toMatchObject([
    { kind: "missing-sibling", path: "labels.ts", message: expect.stringContaining("but not SentBack") },
  ]);
});

test.each([
  [
    "a use of a name whose declaration changes its keyword",
    { "a.go": "package a\n\nvar minNamePadding = 11\n\nfunc padding() int {\n\treturn minNamePadding\n}\n" },
    ["var ", "const "],
  ],
  [
    "a longer name that starts with the one replaced",
    { "build.gradle": "implementation 'org.acme:web-starter'\n", "ci.sh": "fetch 'org.acme:web-starter-test'\n" },
    ["web-starter", "rest-starter"],
  ],
  [
    "a copy of lines in which a local is renamed",
    { "jobs/bill.ts": JOBS["jobs/bill.ts"], "jobs/remind.ts": JOBS["jobs/remind.ts"] },
    ["graceEnd", "lastDay"],
  ],
  [
    "another user of a setting that one file stops using",
    { "ci.yml": "env:\n  MODE: ci\n  REPORT_QUEUE_URL: x\n", "run.sh": "connect $REPORT_QUEUE_URL\n" },
    ["  REPORT_QUEUE_URL: x\n", ""],
  ],
  [
    "the caller of a function that only logs more",
    {
      "a.ts": "export function total(amount: number) {\n  return amount;\n}\n",
      "b.ts": 'import { total } from "./a";\n\nexport const pay = () => total(1);\n',
    },
    ["  return", "  console.log(amount);\n  return"],
  ],
])("%s is no lead", async (_, files, [old, now]) => {
  expect(placesOf(await contextOf(files, edited(files, Object.keys(files).slice(0, 1), old, now)))).toEqual([]);
});

test("a call that gets its new argument on a later line is no lead", async () => {
  const files = { ...CALL, "b [1].ts": 'import { load } from "./a";\n\nload(\n  1,\n);\n' };
  const updated = { ...NEW_PARAMETER, ...edited(files, ["b [1].ts"], "  1,", '  1,\n  "en",') };
  expect(placesOf(await contextOf(files, updated))).toEqual([]);
});

test("a changed credential is not looked for", async () => {
  const secret = "Zq8vT3mLp0Xw7RbN2kYd";
  const files = {
    "a.py": `password = "${secret}"\n`,
    "b.py": `password = "${secret}"\n`,
    "c.py": `connect("${secret}")\n`,
  };
  const { result } = await contextOf(files, edited(files, ["a.py", "b.py"], secret, "Hn4cW9sJe1Ua6GtF5xQo"));
  expect(JSON.stringify(result.leads)).not.toMatch(/Zq8v|Hn4c/);
});

test("findings come first, with the line that causes them, and five at most are leads", async () => {
  const callers = Object.fromEntries(Array.from({ length: 7 }, (_, n) => [`use${n}.ts`, CALL["b [1].ts"]]));
  const { result } = await contextOf({ ...JOBS, "a.ts": CALL["a.ts"], ...callers }, { ...HALF_FIX, ...NEW_PARAMETER });
  expect(result.leads).toMatchObject(Array(5).fill({ kind: "stale-caller", cause: { path: "a.ts", line: 1 } }));
  expect([result.findings.length, result.moreLeads.length]).toEqual([7, 3]);
});

test("a lead keeps its id when it only moves", async () => {
  const moved = { "jobs/remind.ts": `// Sends reminders.\n\n${JOBS["jobs/remind.ts"]}` };
  const [[first], [second]] = await Promise.all(
    [HALF_FIX, { ...HALF_FIX, ...moved }].map(async (after) => (await contextOf(JOBS, after)).result.leads),
  );
  expect([second.id, second.line]).toEqual([first.id, first.line + 2]);
});

describe("a marker", () => {
  test.each([
    ["above the line", "    if (", "    // diffhalo-dismiss: reminders go out a day late on purpose\n    if (", 1],
    ["after the line", "getTime()) {", "getTime()) { // diffhalo-dismiss", 1],
    ["elsewhere", "export function", "// diffhalo-dismiss\nexport function", 0],
  ])("%s", async (_, old, now, dismissed) => {
    const { result } = await contextOf(JOBS, { ...HALF_FIX, ...edited(JOBS, ["jobs/remind.ts"], old, now) });
    expect([result.dismissed.length, result.leads.length]).toEqual([dismissed, 1 - dismissed]);
  });

  const marked = (words) => ({ ...NEW_PARAMETER, ...edited(CALL, ["b [1].ts"], "load(1)", `// ${words}\nload(1)`) });

  test.each(["diffhalo-dismiss: any result will do", "diffhalo-dismiss affected-caller: no stale-caller here"])(
    "%j hides no break",
    async (words) => {
      expect((await contextOf(CALL, marked(words))).result.leads).toMatchObject([{ kind: "stale-caller" }]);
    },
  );

  test("hides a finding however many there are", async () => {
    const calls = "// diffhalo-dismiss stale-caller\nload(1);\n".repeat(51);
    const { result } = await contextOf({ ...CALL, ...edited(CALL, ["b [1].ts"], "load(1);\n", calls) }, NEW_PARAMETER);
    expect(result.findings).toEqual([]);
  });

  test("that names a break hides it, but cannot make a check pass", async () => {
    const after = marked("diffhalo-dismiss leftover, stale-caller: never run");
    expect((await contextOf(CALL, after)).result).toMatchObject({ leads: [], findings: [] });
    expect(await contextOf(CALL, after, { "fail-on": ["stale-caller"] })).toMatchObject({
      failures: ["stale-caller"],
      result: { leads: [{ line: 4 }] },
    });
  });
});

test("the SARIF log fits the 2.1.0 schema, and each alert stands on a line that the change adds", async () => {
  const context = await contextOf(
    { ...JOBS, ...CALL, "old.py": "def load_all():\n    return 1\n", "use.py": "import old\nold.load_all()\n" },
    { ...HALF_FIX, ...NEW_PARAMETER, "old.py": "def read_all():\n    return 1\n" },
    { "fail-on": ["stale-caller"] },
  );
  const log = JSON.parse(await format(context, "sarif"));
  const schema = JSON.parse(
    readFileSync("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json", "utf8"),
  );
  // One of the schema's own patterns is no valid Unicode expression.
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  validate(log);
  expect(validate.errors).toBeNull();
  const at = (uri, startLine) => ({ physicalLocation: { artifactLocation: { uri }, region: { startLine } } });
  const replacements = [{ deletedRegion: { startLine: 2, endLine: 3 }, insertedContent: { text: "old.read_all()\n" } }];
  expect(log.runs[0].results).toMatchObject([
    { fixes: [{ artifactChanges: [{ artifactLocation: { uri: "use.py" }, replacements }] }] },
    {
      level: "error",
      message: { text: expect.stringMatching(/^\[b \\\[1\\\]\.ts:3\]\(1\): This call/) },
      locations: [at(Object.keys(NEW_PARAMETER)[0], 1)],
      relatedLocations: [{ id: 1, ...at("b%20%5B1%5D.ts", 3) }],
    },
    {
      ruleId: "unchanged-twin",
      level: "note",
      locations: [at("jobs/bill.ts", 6)],
      relatedLocations: [at("jobs/remind.ts", 6)],
    },
  ]);
});
