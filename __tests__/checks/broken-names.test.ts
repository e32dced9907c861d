// The cases of each family, with their leads, are in ../names/changes.
import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";

test("a link and a lead each say in plain words what joins the two ends", async () => {
  const app = (path, body) =>
    `import express from "express";\nconst app = express();\napp.get("/api/carts/:id", (q, r) => {\n  ${body};\n});\napp.get("${path}", list);\n`;
  const { result } = await contextOf(
    {
      "server.js": app("/api/orders", "r.json(1)"),
      "web/cart.js": "fetch(`/api/carts/${id}`);\n",
      "web/orders.js": 'fetch("/api/orders");\n',
    },
    { "server.js": app("/api/purchases", "r.json(2)") },
  );
  expect(result.fragments.find(({ path }) => path === "web/cart.js")).toMatchObject({
    role: "caller",
    reason: "requests the route GET /api/carts/:id",
  });
  expect(result.leads).toMatchObject([
    {
      kind: "dangling-name",
      path: "web/orders.js",
      message: "still requests the route GET /api/orders, which this change removes",
      cause: { path: "server.js", line: 6 },
    },
  ]);
  expect(result.findings).toEqual([]);
});
