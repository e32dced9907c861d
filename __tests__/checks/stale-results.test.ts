import { expect, test } from "vitest";
import { findingsOf } from "../support/context.ts";

test("a Go call that takes the old number of results is stale", async () => {
  const load = (results, values) => `package a\n\nfunc Load(name string) ${results} {\n\treturn ${values}\n}\n`;
  const calls = [
    "n := Load(s)",
    "if Load(s) > 0 {\n\t}",
    "n = Load(\n\t\ts,\n\t)",
    "Load(s)",
    "fmt.Println(Load(s))",
    "defer Load(s)",
  ];
  const files = Object.fromEntries(
    calls.map((call, at) => [`use${at}.go`, `package a\n\nfunc use${at}(s string) {\n\t${call}\n}\n`]),
  );
  const before = { "a.go": load("int", "1"), ...files, "done.go": files["use0.go"] };
  const after = {
    "a.go": load("(n int, err error)", "1, nil"),
    "done.go": files["use0.go"].replace("n :=", "n, _ :="),
  };
  expect((await findingsOf(before, after)).sort()).toEqual([0, 1, 2].map((at) => `stale-caller use${at}.go:4`));
});
