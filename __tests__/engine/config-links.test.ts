import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

const reasons = ({ result }) => result.fragments.map(({ path, reason }) => `${path}: ${reason}`).join("\n");
const client = (extra) => `import os\n\ndef connect():\n    return os.environ["MAX_RETRIES"]${extra}\n`;

test("changed code finds its key in every format and spelling, but not in fixtures", async () => {
  const before = {
    "client.py": client(""),
    "app.toml": "[net]\nmaxRetries = 3\n",
    Dockerfile: "FROM scratch\nENV MAX_RETRIES 3\n",
    ".env.example": "MAX_RETRIES=3\n",
    "fixtures/app.yml": "max-retries: 3\n",
  };
  const found = reasons(await contextOf(before, { "client.py": client(" or 1") }));
  for (const path of ["app.toml", "Dockerfile", ".env.example"]) expect(found).toContain(`${path}: sets`);
  expect(found).not.toContain("fixtures/app.yml: sets");
});

test("a changed key finds its reader, and a common key finds none", async () => {
  const config = (n) => `name: shop${n}\nmax-retries: ${n}\n`;
  const before = { "client.py": client(""), "who.py": 'def who(c):\n    return c["name"]\n', "app.yml": config(1) };
  const found = reasons(await contextOf(before, { "app.yml": config(2) }));
  expect(found).toContain("client.py: reads max-retries");
  expect(found).not.toContain("reads name");
});

test("a route that is renamed finds the other language's use of the old one", async () => {
  const server = (route) => `def routes(app):\n    app.get("${route}")\n`;
  const before = { "server.py": server("/api/orders"), "web.ts": 'export const load = () => fetch("/api/orders");\n' };
  const context = await contextOf(before, { "server.py": server("/api/sales") });
  expect(reasons(context)).toContain("web.ts: shares the string /api/orders");
  expect(context.result.leads).toMatchObject([
    { path: "web.ts", message: "still has `api/orders`, which this change replaces with `api/sales` at server.py:2" },
  ]);
});
