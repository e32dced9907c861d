import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveOptions } from "../../src/config/options.ts";
import { triggerOf } from "../../src/forges/github/events.ts";
import { commandIn, parseCommand } from "../../src/pull/command.ts";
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
  ["```a``` is a span\n/context", ""],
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

test("any run of a command's words is refused with a cause, or gives options that the engine takes", () => {
  const word = fc.oneof(
    fc.constantFrom(
      "--budget",
      "budget=",
      "\u2014budget",
      "review",
      "help",
      "a.ts",
      "**/[",
      "why",
      "so?",
      '"',
      "`",
      ",",
    ),
    fc.stringMatching(/^\d[\d,._]{0,24}[km]?$/),
    fc.string({ unit: "binary", maxLength: 6 }),
  );
  holds(
    fc.property(fc.array(word, { maxLength: 6 }), fc.constantFrom(" ", ""), (words, gap) => {
      const command = parseCommand(words.join(gap));
      if (command.is === "mistake") expect(command.cause).not.toBe("");
      if (command.is === "focused") resolveOptions(command.options);
    }),
    2000,
  );
});

test("a path too long to match is a mistake", () => {
  expect(parseCommand("a".repeat(1001))).toEqual({ is: "mistake", cause: "a path or symbol is over 1000 characters" });
});

// As long as GitHub lets a comment be.
const long = (piece) => piece.repeat(Math.floor(65_000 / piece.length));

test.each([
  ["words", long("a "), ""],
  ["open quotes", long("\u201c"), ""],
  ["digits", long("1"), ""],
  ["a run of backticks that opens no fence", long("a"), `${long("`")}${long("x")}\`\n`],
  ["quote marks", long("a"), `${long("> ")}\n\n`],
])("an over-long command in a comment of %s is refused by its length", (_, text, above) => {
  const command = parseCommand(commandIn(`${above}/context ${text}`));
  expect(command).toEqual({ is: "mistake", cause: "it is over 2000 characters" });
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
