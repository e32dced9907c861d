import { describe, expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

/** The effects on each symbol of a file in which `old` becomes `now`. */
async function effectsOf(path, text, old, now) {
  const { result } = await contextOf({ [path]: text }, { [path]: text.replace(old, now) });
  return Object.fromEntries(result.symbols.map(({ name, effects }) => [name, effects]));
}

const PYTHON = `LIMIT = 3

def fetch(url, retries=1, exact=False):
    """Fetches it."""
    if exact:
        check(url)
    log(url)
    return get(url, retries)
`;
const TYPESCRIPT = `export enum Status {
  Open,
  Shut,
}
export class Door {
  width = 1;
  public open(force: boolean): void {
    swing(force);
  }
}
export function label(status: Status) {
  switch (status) {
    case Status.Open:
      show("open");
  }
}
`;
const GO = "package a\n\nfunc Load(name string) int {\n\tlog(name)\n\treturn 1\n}\n";
const JAVA = "class A {\n  int size(int at) {\n    return at;\n  }\n}\n";
const RUST = "pub fn size(at: u8) -> u8 {\n    at + 1\n}\n";

test.each([
  ["a docstring", "a.py", PYTHON, "Fetches it", "Gets it", "fetch", ["comments-only"]],
  ["layout", "a.py", PYTHON, "log(url)", "log(\n        url\n    )", "fetch", ["comments-only"]],
  ["indentation in Python", "a.py", PYTHON, "    log(url)", "        log(url)", "fetch", ["body-changed"]],
  ["a new parameter", "a.py", PYTHON, "False)", "False, cache=None)", "fetch", ["parameter-added"]],
  ["a lost parameter", "a.py", PYTHON, " retries=1,", "", "fetch", ["parameter-removed"]],
  ["a new default", "a.py", PYTHON, "retries=1", "retries=5", "fetch", ["default-changed"]],
  ["a new error", "a.py", PYTHON, "check(url)", "raise Inexact()", "fetch", ["throws-changed", "body-changed"]],
  ["a constant", "a.py", PYTHON, "= 3", "= 4", "LIMIT", ["value-changed"]],
  ["a new name", "a.py", PYTHON, "def fetch", "def load", "load", ["added", "renamed"]],
  ["an enum's case", "a.ts", TYPESCRIPT, "  Shut,\n", "  Shut,\n  Ajar,\n", "Status", ["case-added"]],
  ["a lost field", "a.ts", TYPESCRIPT, "  width = 1;\n", "", "Door", ["member-removed"]],
  ["visibility", "a.ts", TYPESCRIPT, "public open", "private open", "Door.open", ["visibility-changed"]],
  ["a switch", "a.ts", TYPESCRIPT, "    case", "    case Status.Shut:\n    case", "label", ["body-changed"]],
  ["a pattern", "a.ts", "export function f({ a }: P) {\n  go();\n}\n", "{ a }", "{ a, b }", "f", ["parameter-changed"]],
  ["a wrapped body", "a.ts", "export const h = wrap(() => {\n  go(1);\n});\n", "(1)", "(2)", "h", ["body-changed"]],
  ["its wrapper", "a.ts", "export const h = wrap(() => {\n  go(1);\n});\n", "wrap", "once", "h", ["value-changed"]],
  ["one more result", "a.go", GO, ") int {", ") (int, error) {", "Load", ["result-changed"]],
  ["a throws clause", "A.java", JAVA, "at) {", "at) throws IOException {", "A.size", ["throws-changed"]],
  ["a parameter's type", "a.rs", RUST, "at: u8", "at: u16", "size", ["parameter-changed"]],
])("tells what is done by an edit to %s", async (_, path, text, old, now, name, effects) => {
  expect((await effectsOf(path, text, old, now))[name]).toEqual(effects);
});

test("a function that goes to another file is moved", async () => {
  const moved = "def total(items):\n    return sum(item.price for item in items)\n";
  const { result } = await contextOf(
    { "a.py": `${moved}\n${PYTHON}`, "b.py": "import os\n" },
    { "a.py": PYTHON, "b.py": `import os\n\n${moved}` },
  );
  expect(result.symbols.find(({ path }) => path === "b.py")?.effects).toContain("moved");
});

test("a constant that is only realigned beside a new one keeps its value", async () => {
  const block = 'Low = "low"\n\tTop = "top"';
  const now = 'Low    = "low"\n\tMiddle = "middle"\n\tTop    = "top"';
  const effects = await effectsOf("a.go", `package a\n\nconst (\n\t${block}\n)\n`, block, now);
  expect(effects).toEqual({ Low: [], Middle: ["added"], Top: [] });
});

describe("users are chosen by effect", () => {
  const CALLS = {
    plain: "print(fetch(url))",
    patient: "print(fetch(url, 9))",
    strict: "print(fetch(url, exact=True))",
    lax: "print(fetch(url, retries=2, exact=False))",
    careless: "fetch(url, 4)",
  };
  const callers = Object.entries(CALLS).map(([name, call]) => [
    `${name}.py`,
    `from net import fetch\n\ndef ${name}(url):\n    ${call}\n`,
  ]);
  const FILES = { "net.py": PYTHON, ...Object.fromEntries(callers) };
  // At the usual price, so small a project is shown almost whole.
  const edited = (old, now) => contextOf(FILES, { "net.py": PYTHON.replace(old, now) }, { tau: 0.3 });
  const reasons = ({ result }) =>
    Object.fromEntries(
      result.fragments.filter(({ role }) => role === "caller").map(({ path, reason }) => [path, reason]),
    );

  test("a default concerns those who omit it", async () => {
    const shown = reasons(await edited("retries=1", "retries=5"));
    expect(Object.keys(shown).sort()).toEqual(["plain.py", "strict.py"]);
    expect(shown["plain.py"]).toContain("calls fetch without retries");
  });

  test("an edit under a condition concerns those who meet it", async () => {
    const context = await edited("check(url)", "verify(url)");
    expect(context.result.symbols[0].conditions).toEqual(["exact"]);
    expect(reasons(context)).toEqual({ "strict.py": expect.stringContaining("calls fetch with exact") });
  });

  test("a result concerns those who use it", async () => {
    const shown = reasons(await edited("return get(url, retries)", "return get(url, retries) or None"));
    expect(shown).not.toHaveProperty(["careless.py"]);
    expect(shown["plain.py"]).toContain("for its result");
  });

  test("a comment concerns nobody", async () => {
    const { result, markdown } = await edited("Fetches it", "Fetches the page");
    expect(result.fragments.map(({ role }) => role)).toEqual(["changed"]);
    expect(markdown).toContain("No code or setting changes.");
  });

  test("of many alike, the one that differs is shown and the rest are counted", async () => {
    const alike = Array.from({ length: 12 }, (_, n) => [
      `job${n}.py`,
      `from net import fetch\n\ndef job${n}(u):\n    fetch(u)\n`,
    ]);
    const odd = "from net import fetch\n\ndef zone(u):\n    return fetch(u, retries=7)\n";
    const files = { "net.py": PYTHON, ...Object.fromEntries(alike), "zone.py": odd };
    const shown = reasons(await contextOf(files, { "net.py": PYTHON.replace("log(url)", "audit(url)") }, { tau: 0.5 }));
    expect(shown["zone.py"]).toContain("one of 13 found");
    expect(Object.keys(shown).length).toBeLessThan(8);
  });
});

test.each([
  ["added", "", "    locale,\n"],
  ["removed", "    locale,\n", ""],
])("a call counts as updated when an argument is %s far below its first line", async (_, was, is) => {
  const version = (locale) => ({
    "send.py": `def send(\n    lines,\n${locale}):\n    post(lines)\n`,
    "job.py": `from send import send\n\nsend(\n    [\n${'        "line",\n'.repeat(12)}    ],\n${locale})\n`,
  });
  const { result } = await contextOf(version(was), version(is));
  expect(result.symbols.find(({ name }) => name === "send")).toMatchObject({
    updated: { callers: 1 },
    callers: { total: 0 },
  });
  expect(result.leads).toEqual([]);
});

test("so does a component whose tag gains a property below its first line", async () => {
  const version = (type, property) => ({
    "Dial.tsx": `export function Dial(props: { at: number${type} }) {\n  return <i />;\n}\n`,
    "Car.tsx": `import { Dial } from "./Dial";\nexport const car = (\n  <Dial\n    at={1}\n${property}  />\n);\n`,
  });
  const { result } = await contextOf(version("", ""), version("; top: number", "    top={9}\n"));
  const dial = result.symbols.find(({ name }) => name === "Dial");
  expect(dial).toMatchObject({ updated: { callers: 1 }, callers: { total: 0 } });
});

test("a new result is quoted without its arrow", async () => {
  const version = (heading) => ({ "a.rs": `pub ${heading} {\n    go()\n}\n` });
  const { result } = await contextOf(version("fn save()"), version("async fn save() -> Done"));
  expect(result.symbols[0].effectsOn["result-changed"]).toEqual(["async Done"]);
});

test("an unnamed default export is called that in a reason", async () => {
  const version = (value) => ({
    "limit.js": "export const LIMIT = 3;\n",
    "page.js": `import { LIMIT } from "./limit.js";\n\nexport default [\n  ${value},\n];\n`,
  });
  const { result } = await contextOf(version("1"), version("LIMIT"));
  expect(result.fragments.find(({ path }) => path === "limit.js").reason).toBe("used by the default export");
});
