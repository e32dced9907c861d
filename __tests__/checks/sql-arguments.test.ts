import { expect, test } from "vitest";
import { readEdits } from "../../src/change/edit-set.ts";
import { sqlArguments } from "../../src/checks/sql-arguments.ts";
import { openChange } from "../../src/workspace/open.ts";
import { plainRequest } from "../support/context.ts";
import { importRepository } from "../support/imported.ts";
import { versionsOf } from "../support/marked-edits.ts";

const TWO_FOR_ONE = "This SQL takes 2 values, but is passed 1";
const NO_B = "This SQL has the placeholder b, but is passed no value of that name";
const go = (body) => `package p\nfunc f() {\n${body}\n}`;
const java = (body) => `class A { void f(long id, Object[] all) {\n${body}\n} }`;

// Each edit breaks the code, so the same edit in reverse is its sound counterpart.
const BROKEN = {
  "inline.go": [go("db.ExecContext(ctx, `UPDATE t SET a = $1, c = $1 WHERE b = «1¦$2»`, a)"), TWO_FOR_ONE],
  "constant.go": [
    'package p\nconst q = "DELETE FROM t WHERE a = ?" + «""¦" AND b = ?"»\nfunc f() { db.Exec(q, a) }',
    TWO_FOR_ONE,
  ],
  "prepared.go": [go('s, err := db.Prepare("DELETE FROM t WHERE a = ? AND b = ?")\ns.Exec(a«, b¦»)'), TWO_FOR_ONE],
  "pg.ts": ['await db.query<Row>("SELECT a FROM t WHERE a = $1 AND b = $2", [\n  a,\n«  b,\n¦»]);', TWO_FOR_ONE],
  "config.js": ['db.query({ text: "SELECT a FROM t WHERE a = $1 AND b = $2", values: [a«, b¦»] });', TWO_FOR_ONE],
  "tuple.py": [`c.execute("SELECT a FROM t WHERE c LIKE 'x%%' "\n  "AND a = %s«¦ AND b = %s»", (a,))`, TWO_FOR_ONE],
  "named.py": ['c.execute("""UPDATE t SET a = %(a)s«¦, b = %(b)s»""", {"a": a})', NO_B],
  "asyncpg.py": ['c.fetch("SELECT a FROM t WHERE a = $1«¦ AND b = $2»", a)', TWO_FOR_ONE],
  "named.php": ["<?php\n$s = $db->prepare('UPDATE t SET a = :a«¦, b = :b»');\n$s->execute([':a' => $a]);", NO_B],
  "chained.php": ['<?php\n$db->prepare("UPDATE t SET a = ?«¦, b = ?»")->execute([$a]);', TWO_FOR_ONE],
  "Update.java": [java('jdbc.update("DELETE FROM t WHERE a = ?«¦ AND b = ?»", id);'), TWO_FOR_ONE],
  "Setters.java": [
    java(
      'var s = db.prepareStatement("UPDATE t SET a = ?«¦, b = ?»");\ns.setLong(1, id);\ns.setMaxRows(2);\ns.execute();',
    ),
    TWO_FOR_ONE,
  ],
  "bound.php": [
    "<?php\n$s = $db->prepare('UPDATE t SET a = :a«¦, b = :b»');\n$s->bindValue(':a', $a);\n$s->execute();",
    NO_B,
  ],
  "Dapper.cs": ['db.Execute("UPDATE t SET a = @a, c = @C«¦, b = @b»", new { a = 1, row.c });', NO_B],
  "Query.kt": ['fun f(id: Long) = jdbc.query("SELECT a FROM t WHERE a = ?«¦ AND b = ?»", mapper, id)', TWO_FOR_ONE],
  "bind.rs": ['fn f() { sqlx::query("UPDATE t SET a = $1«¦, b = $2»").bind(a).execute(db); }', TWO_FOR_ONE],
  "macro.rs": ['fn f() { sqlx::query!(r#"UPDATE t SET a = $1«¦, b = $2»"#, a.id()); }', TWO_FOR_ONE],
  "columns.py": [
    `c.executemany("INSERT INTO t (a, b«¦, c») VALUES (?, coalesce(?, 'x,y'))", rows)`,
    "This INSERT names 3 columns, but gives 2 values",
  ],
};

const OUT_OF_SIGHT = {
  "spread.go": go('db.Exec("UPDATE t SET a = $1«¦, b = $2»", all...)'),
  "grown.go": go('q := "UPDATE t SET a = $1«¦, c = 1»"\nq += ", b = $2"\ndb.Exec(q, a, b)'),
  "template.ts": "db.query(`UPDATE t SET a = $1«¦, c = 1» ${more}`, [a, b]);",
  "pushed.ts": 'const all = [a];\nall.push(b);\ndb.query("UPDATE t SET a = $1«¦, b = $2»", all);',
  "quoted.ts": "db.query(`UPDATE t SET a = ?«¦, b = 'why?' -- or ?»`, [a]);",
  "untouched.py": 'c.execute("UPDATE t SET a = %s, b = %s", (a,))\nx = «1¦2»',
  "Array.java": java('jdbc.update("UPDATE t SET a = ?«¦, b = ?»", all);'),
  "Counted.java": java(
    'var s = db.prepareStatement("UPDATE t SET a = ?«¦, b = ?»");\nfor (;;) s.setLong(i++, id);\ns.execute();',
  ),
  "later.rs": 'fn f() { let q = sqlx::query("UPDATE t SET a = $1«¦, b = $2»").bind(a); }',
};

async function messagesOf(texts, from, to) {
  const side = (at) => Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, versionsOf(text)[at]]));
  const { dir } = importRepository(side(from), side(to));
  const { workspace } = await openChange(plainRequest(dir, "HEAD^!"));
  const leads = sqlArguments({ edits: readEdits(workspace) }, workspace);
  return Object.fromEntries(leads.map(({ file, message }) => [file.path, message]));
}

const column = (at) => Object.fromEntries(Object.entries(BROKEN).map(([path, row]) => [path, row[at]]));

test("a statement whose placeholders or columns no longer match its values is a lead", async () => {
  expect(await messagesOf(column(0), 0, 1)).toEqual(column(1));
});

test("one that matches is none", async () => {
  expect(await messagesOf(column(0), 1, 0)).toEqual({});
});

test("nor is one that is partly out of sight, or that the change leaves alone", async () => {
  expect(await messagesOf(OUT_OF_SIGHT, 0, 1)).toEqual({});
});
