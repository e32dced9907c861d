import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { commandIn, parseCommand } from "../../src/github/command.ts";
import { triggerOf } from "../../src/github/triggers.ts";
import { holds } from "../support/properties.ts";

test.each([
  ["/context", ""],
  ["\ufeff/Context  4k \r\nthanks", "4k"],
  ["Let me look.\n\n/context a.ts", "a.ts"],
  ["> old\n\n/context", ""],
  ["```\ncode\n```\n/context", ""],
  ["/contextual", undefined],
  ["use /context here", undefined],
  ["> /context", undefined],
  ["> they wrote\n/context", undefined],
  ["````\n```\n/context\n````", undefined],
  ["    /context", undefined],
  ["<!--\n/context\n-->", undefined],
])("the command in %j is %j", (body, text) => {
  expect(commandIn(body)).toBe(text);
});

test.each([
  ["", { is: "refresh" }],
  ["HELP", { is: "help" }],
  ["8,000", { options: { budget: 8000, focus: [] } }],
  ["\u2014budget 4k a.ts, B.c", { options: { budget: 4000, focus: ["a.ts", "B.c"] } }],
  ["budget=900 `a b.ts` \u201cc d\u201d", { options: { budget: 900, focus: ["a b.ts", "c d"] } }],
  ["2k is the 404 page cached?", { options: { budget: 2000, focus: [] }, question: "is the 404 page cached?" }],
  ["--budgte 4k", { cause: '"--budgte" is not an option' }],
  ["--budget", { cause: expect.stringContaining("whole number") }],
  ["50", { cause: expect.stringContaining('at least 200, not "50"') }],
])("%j is read as %j", (text, command) => {
  expect(parseCommand(text)).toMatchObject(command);
});

test("any comment is either no command or a known kind of one", () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("\n/context ", "--budget", "`", '"', "\n> ", " 4k "),
  );
  holds(
    fc.property(fc.array(piece), (pieces) => {
      expect(["refresh", "help", "focused", "mistake"]).toContain(parseCommand(commandIn(pieces.join("")) ?? "").is);
    }),
  );
});

const repository = { name: "shop", owner: { login: "acme" } };

test.each([
  ["pull_request", { action: "edited", changes: { title: {} }, pull_request: { number: 7 } }, undefined],
  ["pull_request_target", { action: "edited", changes: { base: {} }, pull_request: { number: 7 } }, "push"],
  ["pull_request", { action: "closed", pull_request: { number: 7 } }, undefined],
  ["workflow_run", { workflow_run: { event: "push", head_sha: "a" } }, undefined],
  ["workflow_run", { workflow_run: { event: "pull_request", head_sha: "a", head_repository: null } }, "run"],
])("%s %j triggers %s", (name, payload, kind) => {
  expect(triggerOf(name, { ...payload, repository })?.kind).toBe(kind);
});
