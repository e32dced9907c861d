import { expect, test } from "vitest";
import { findingsOf } from "../support/context.ts";
import { A, KEEP, USE } from "../support/load-user.ts";

test.each([
  ["a moved file", USE, { "a.ts": null, "lib/a.ts": A }, ["dangling-reference use.ts:1"]],
  [
    "a broken import beside another lost name",
    {
      ...USE,
      "b.ts": "export const gone = 1;\n",
      "use.ts": 'import { gone } from "./b";\nimport { loadUser } from "./a";\n\nloadUser(gone);\n',
    },
    { "a.ts": KEEP, "b.ts": null },
    ["dangling-reference use.ts:1", "dangling-reference use.ts:2"],
  ],
])("%s", async (_, before, after, expected) => {
  expect(await findingsOf(before, after)).toEqual(expected);
});
