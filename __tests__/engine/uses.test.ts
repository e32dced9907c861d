import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

/** The lines outside the diff that are listed as using the one edited definition. `$` marks each edit. */
async function usesIn(files, edits) {
  const version = (side) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, `${text.replace("$", edits[side])}\n`]));
  const { symbols } = (await contextOf(version(0), version(1))).result;
  const edited = symbols.find(({ path }) => path === Object.keys(files)[0]);
  return [...edited.callers.sites, ...edited.tests.sites].map(({ path, line }) => `${path}:${line}`);
}

test.each([
  [
    "a query's method is no use of a namesake",
    { "logs.rb": "class Log\n  def where(x)\n    x + $\n  end\nend", "b.rb": "def f(rows)\n  rows.where(a: 1)\nend" },
    [],
  ],
  [
    "nor is a call with a keyword that the method never had",
    {
      "a.py": "class A:\n    def narrow(self, x):\n        return x + $",
      "b.py": "def f(q):\n    q.narrow(title=1)\n    q.narrow(x=1)",
    },
    ["b.py:3"],
  ],
  [
    "a test may call a common name on what it is handed",
    {
      "wallet.js": "export class Wallet {\n  add(x) {\n    return x + $;\n  }\n}",
      "wallet.test.js": 'import { Wallet } from "./wallet.js";\ntest.each([new Wallet()])("adds", (it) => it.add(1));',
    },
    ["wallet.test.js:2"],
  ],
  [
    "a use whose later lines are edited is in the diff, and a closing tag is no second use",
    {
      "Dial.jsx": "export function Dial(props) {\n  return props.max + $;\n}",
      "a.jsx":
        'import { Dial } from "./Dial";\nconst a = (\n  <Dial id="a"\n    max={$}\n  >\n  </Dial>\n);\nDial({});',
    },
    ["a.jsx:8"],
  ],
  [
    "so is an override whose parameters are edited on a later line",
    {
      "a.py": "class A:\n    def go(self, x=$):\n        return x",
      "b.py": "from a import A\nclass B(A):\n    def go(\n        self, x=$\n    ):\n        return x\nA().go()",
    },
    ["b.py:7"],
  ],
])("%s", async (_, files, uses) => {
  expect(await usesIn(files, ["1", "2"])).toEqual(uses);
});
