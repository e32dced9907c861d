import { expect, test } from "vitest";
import { diffCheck } from "../../src/engine.ts";
import { wordForOthers } from "../../src/render/for-others.ts";
import { forOthersOf } from "../../src/report/for-others/for-others.ts";
import { requestFor } from "../support/context.ts";

async function summaryOf(before, after) {
  const { checked } = await diffCheck(requestFor(before, after));
  return wordForOthers(forOthersOf(checked)).map(({ topic, text }) => `${topic}: ${text}`);
}

const manifest = (dependencies) => JSON.stringify({ dependencies }, null, 2);
const server = (...lines) => `import express from "express";\nconst app = express();\n${lines.join("\n")}\n`;
const parse = (parameters) => `export function parse(${parameters}) {\n  return text;\n}\n`;
const use = (rest) => `import { parse } from "./parse";\nparse("a"${rest});\n`;

test("each topic has one line, and what can lose data comes first", async () => {
  const before = {
    "package.json": manifest({ express: "^4.1.0", lodash: "^4.0.0", zod: "^3.1.0" }),
    "server.ts": server('app.get("/old", old);', 'app.put("/users", requireAdmin, save);', "log(process.env.OLD_KEY);"),
    "parse.ts": parse("text: string"),
    "a.ts": use(""),
    "b.ts": use(""),
  };
  const after = {
    "package.json": manifest({ express: "^5.0.0", pino: "^9.0.0", zod: "^3.2.0" }),
    "server.ts": server(
      'app.post("/export", requireAdmin, dump);',
      'app.put("/users", save);',
      "log(process.env.NEW_KEY);",
    ),
    "migrations/2.sql": "ALTER TABLE orders DROP COLUMN coupon;\nALTER TABLE orders RENAME COLUMN sum TO total;\n",
    "parse.ts": parse("text: string, locale: string"),
    "a.ts": use(', "en"'),
  };
  expect(await summaryOf(before, after)).toEqual([
    "Database: drops the column `orders.coupon`; renames the column `orders.sum`",
    "Guards: `PUT /users` loses `requireAdmin`",
    "Routes: removes `GET /old`; adds `POST /export` (with `requireAdmin`)",
    "Settings: now reads `NEW_KEY`; no longer reads `OLD_KEY`",
    "Dependencies: adds `pino`; removes `lodash`; takes `express` from `^4.1.0` to `^5.0.0`; changes the required version of 1 other package",
    "Signatures: `parse` gains the parameter `locale` (2 known calls outside tests)",
  ]);
});

test("an undoing, a rebuilt table, a moved setting, the system's variables and an optional parameter are no news", async () => {
  const before = { "parse.ts": parse("text: string"), "a.ts": `${use("")}log(process.env.API_KEY);\n` };
  const after = {
    "migrations/2.sql": [
      "-- +goose Up\nALTER TABLE orders ADD COLUMN note text;",
      "DROP TABLE users;\nCREATE TABLE users (id int);",
      "-- +goose Down\nALTER TABLE orders DROP COLUMN note;\n",
    ].join("\n"),
    "parse.ts": parse("text: string, locale?: string"),
    "a.ts": use(""),
    "b.ts": "log(process.env.API_KEY, process.env.PATH, process.env.LC_ALL);\n",
  };
  expect(await summaryOf(before, after)).toEqual(["Database: adds the column `orders.note`"]);
});

test("a route has the prefixes round it, and one whose parameter is renamed is not new", async () => {
  const urls = (id, more) =>
    `urlpatterns = [\n  path(\n    "shop/",\n    include(\n      [\n        path("<${id}>", views.item),\n${more}      ]\n    ),\n  ),\n]\n`;
  const after = urls("pk", '        path("cart", views.cart),\n');
  expect(await summaryOf({ "urls.py": urls("id", "") }, { "urls.py": after })).toEqual(["Routes: adds `/shop/cart`"]);
});

test("Sequelize's and Entity Framework's migrations are read, less their undoing", async () => {
  const after = {
    "migrations/2.js": `module.exports = {
  async up(query) {
    await query.removeColumn("orders", "coupon");
  },
  async down(query) {
    await query.addColumn("orders", "coupon", { type: STRING });
  },
};`,
    "Migrations/Two.cs": `class Two {
  protected override void Up(MigrationBuilder builder) {
    builder.DropTable(name: "Carts");
    builder.RenameColumn(name: "Sum", table: "Bills", newName: "Total");
  }
}`,
  };
  expect(await summaryOf({ "a.txt": "a" }, after)).toEqual([
    "Database: drops the table `Carts`; drops the column `orders.coupon`; renames the column `Bills.Sum`",
  ]);
});

test("what a migration renames is told by its old name, and is not also new or dropped", async () => {
  const after = {
    "migrations/1.sql": "ALTER TABLE carts RENAME TO baskets;\n",
    "db/migrate/2_tidy.rb": "rename_table :posts, :stories\nrename_column :users, :mail, :address\n",
  };
  expect(await summaryOf({ "a.txt": "a" }, after)).toEqual([
    "Database: renames the tables `posts`, `carts`; renames the column `users.mail`",
  ]);
});

test("a Composer package is named, a call in a condition counts as edited, and namesakes are not confused", async () => {
  const files = (require, parameter, argument, helper, visibility) => ({
    "composer.json": JSON.stringify({ require }, null, 2),
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/db.rs": `pub struct Db;\nimpl Db {\n    fn ${helper}(row: u8) -> u8 { row }\n}\nimpl Db {\n    ${visibility}fn query(&self) -> bool { true }\n}\npub fn start(a: u8${parameter}) -> bool { true }\n`,
    "src/lib.rs": `mod db;\nfn run(one: db::Db) {\n    if db::start(\n        1,\n${argument}    ) {\n        one.query();\n    }\n}\n`,
  });
  const before = files({ "acme/web": "^1.0" }, "", "", "query", "");
  const after = files(
    { "acme/log": "^1.0", "acme/web": "^1.0" },
    ", b: u8, c: u8",
    "        2, 3,\n",
    "convert",
    "pub ",
  );
  expect(await summaryOf(before, after)).toEqual([
    "Dependencies: adds `acme/log`",
    "Signatures: `start` gains the parameters `b`, `c` (1 known call outside tests, edited)",
  ]);
});

test("no migration goes untold, and a variable may be read through a constant", async () => {
  const before = { "migrations/1_old.sql": "create index one on orders (id);\n" };
  const after = {
    "migrations/1_old.sql": null,
    "migrations/2_kind.sql": "alter table history add column kind integer;\n",
    "migrations/3_fill/up.sql": "update history set kind = 1;\n",
    "migrations/3_fill/down.sql": "update history set kind = null;\n",
    "migrations/4_id.php": `<?php
Schema::table('tokens', function (Blueprint $table) {
    $table->unsignedBigInteger('id')->change();
});`,
    "main.rs": 'const KIND: &str = "SHOP_KIND";\nconst MODE: &str = "READ_ONLY";\nfn main() { env::var(KIND); }\n',
  };
  expect(await summaryOf(before, after)).toEqual([
    "Database: alters the column `tokens.id`; adds the column `history.kind`; adds the migration `3_fill`; removes the migration `1_old.sql`",
    "Settings: now reads `SHOP_KIND`",
  ]);
});

test("a package that comes from a fork is named, and so are routes under a project's own attribute", async () => {
  const module = (replaced) => `module shop\n\nrequire a.io/log v1.0.0\n\nreplace (\n\t${replaced}\n)\n`;
  const before = { "go.mod": module("a.io/db => ../db"), "package.json": manifest({ pino: "^9.0.0" }) };
  const after = {
    "go.mod": module("a.io/log => b.io/log v1.0.1"),
    "package.json": manifest({ pino: "github:shop/pino" }),
    "SalesController.cs":
      '[V2ApiController("sales")]\npublic class SalesController : Controller\n{\n    [HttpGet("top")]\n    public int Top() => 1;\n}\n',
    "CartController.cs": "[V2ApiController]\npublic class CartController : RestController<Cart>\n{\n}\n",
  };
  expect(await summaryOf(before, after)).toEqual([
    "Routes: adds `…/Cart`, `GET …/sales/top`",
    "Dependencies: replaces `a.io/log` with `b.io/log`, `pino` with `github:shop/pino`; no longer replaces `a.io/db`",
  ]);
});
