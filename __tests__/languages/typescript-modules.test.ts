import { test } from "vitest";
import { check } from "../support/resolution.ts";

test("relative imports", () =>
  check(`
    --- src/a.ts
    export function foo() {}
    export default function main() {}
    --- src/b.ts
    export function foo() {}
    --- src/dir/index.ts
    export const bar = 1;
    --- src/user.service.ts
    export const baz = 1;
    --- src/use.ts
    import run, { foo as renamed } from "./a.js"; // foo -> src/a.ts:1
    import * as b from "./b";
    import { bar } from "./dir";
    import { baz } from "./user.service";
    import { foo } from "outside";
    renamed(); // renamed -> src/a.ts:1; renamed -/> src/b.ts:1
    run(bar, baz); // run -> src/a.ts:2; bar -> src/dir/index.ts:1; baz -> src/user.service.ts:1
    b.foo(); // foo -> src/b.ts:1
    foo(); // foo -> nothing
    async function lazy() {
      const { foo } = await import("./b.js");
      foo(); // foo -> src/b.ts:1
    }
  `));

test("re-exports and barrels, even in a cycle", () =>
  check(`
    --- lib/a.ts
    export function one() {}
    function two() {}
    export * from "./index";
    --- lib/b.ts
    export function two() {}
    export default class Three {}
    --- lib/c.ts
    export function four() {}
    --- lib/index.ts
    export * from "./a";
    export * from "./b";
    export { default as Three } from "./b";
    export * as c from "./c";
    import { four } from "./c";
    export { four as five };
    --- use.ts
    import { one, two, Three, c, five, six } from "./lib";
    one(Three); // one -> lib/a.ts:1; Three -> lib/b.ts:2
    two(); // two -> lib/b.ts:1
    c.four(five); // four -> lib/c.ts:1; five -> lib/c.ts:1
    six(); // six -> nothing
  `));

test("a barrel passes on neither private imports nor defaults", () =>
  check(`
    --- a.ts
    import { parse } from "outside";
    export default function a() {}
    --- b.ts
    export function parse() {}
    --- index.ts
    export * from "./a";
    export * from "./b";
    --- use.ts
    import whole, { parse } from "./index";
    parse(); // parse -> b.ts:1
    whole(); // whole -/> a.ts:2
  `));

test("barrels that re-export each other answer from either end", () =>
  check(`
    --- a.ts
    export * from "./b";
    export * from "./c";
    --- b.ts
    export * from "./a";
    --- c.ts
    export function foo() {}
    --- use.ts
    import { foo as first } from "./a";
    import { foo as second } from "./b";
    first(second); // first -> c.ts:1; second -> c.ts:1
  `));

test("require and module.exports", () =>
  check(`
    --- a.js
    function foo() {}
    module.exports = { foo, bar() {} };
    --- b.js
    exports.baz = function () {};
    --- c.js
    class Store {
      save() {}
    }
    module.exports = Store;
    --- d.js
    module.exports = require("./b");
    --- use.js
    const { foo, bar } = require("./a");
    const b = require("./b");
    const Store = require("./c");
    foo(); // foo -> a.js:1
    bar(); // bar -> a.js:2
    b.baz(); // baz -> b.js:1
    new Store().save(); // Store -> c.js:1; save -> c.js:2
    require("./d").baz(); // baz -> b.js:1
  `));

test("paths through a commented, extended tsconfig", () =>
  check(`
    --- config/base.json
    {
      // Shared by every package.
      "compilerOptions": { "baseUrl": "..", "paths": { "~/*": ["gone/*", "src/*"], "core": ["src/core.ts"], }, },
    }
    --- tsconfig.json
    { /* no settings of its own */ "extends": "./config/base" }
    --- src/core.ts
    export function foo() {}
    --- src/use.ts
    import { foo as a } from "~/core"; // foo -> src/core.ts:1
    import { foo as b } from "core"; // foo -> src/core.ts:1
    import { foo as c } from "src/core"; // foo -> src/core.ts:1
  `));

test("two packages that each map @/*", () =>
  check(`
    --- web/tsconfig.json
    { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
    --- web/src/util.ts
    export function foo() {}
    --- web/src/use.ts
    import { foo } from "@/util"; // foo -> web/src/util.ts:1
    --- api/jsconfig.json
    { "compilerOptions": { "paths": { "@/*": ["./lib/*"] } } }
    --- api/lib/util.js
    export function foo() {}
    --- api/lib/use.js
    import { foo } from "@/util"; // foo -> api/lib/util.js:1
  `));

test("workspaces, exports and imports", () =>
  check(`
    --- package.json
    { "workspaces": ["packages/*", "!packages/old"] }
    --- packages/core/package.json
    {
      "name": "@acme/core",
      "exports": { ".": { "types": "./dist/main.d.ts", "import": "./dist/main.js" }, "./x/*": "./src/extra/*.ts" },
      "imports": { "#extra/*": "./src/extra/*.js" }
    }
    --- packages/core/src/main.ts
    import { bar } from "#extra/bar"; // bar -> packages/core/src/extra/bar.ts:1
    export function foo() {}
    --- packages/core/src/extra/bar.ts
    export function bar() {}
    --- packages/old/package.json
    { "name": "old" }
    --- packages/old/index.js
    export function baz() {}
    --- fixtures/react/package.json
    { "name": "react" }
    --- fixtures/react/index.js
    export function useState() {}
    --- packages/app/use.ts
    import { foo } from "@acme/core"; // foo -> packages/core/src/main.ts:2
    import { bar } from "@acme/core/x/bar"; // bar -> packages/core/src/extra/bar.ts:1
    import { baz } from "old"; // baz -> nothing
    import { useState } from "react"; // useState -> nothing
  `));

test("pnpm workspaces, and imports that name a package", () =>
  check(`
    --- pnpm-workspace.yaml
    packages:
      - "libs/**"
    --- libs/core/package.json
    { "name": "core", "main": "lib/index.js" }
    --- libs/core/src/index.ts
    export function foo() {}
    --- app/package.json
    { "imports": { "#core": "core" } }
    --- app/use.ts
    import { foo } from "core"; // foo -> libs/core/src/index.ts:1
    import { foo as other } from "#core"; // foo -> libs/core/src/index.ts:1
  `));

test("broken manifests", () =>
  check(`
    --- package.json
    { "workspaces": 7, "name":
    --- pnpm-workspace.yaml
    packages: [*missing
    --- tsconfig.json
    { "extends": "./tsconfig.json", "compilerOptions": { "paths": { "*": null } } }
    --- a.ts
    import { foo } from "outside"; // foo -> nothing
  `));

test("a type that `export type *` hands on", () =>
  check(`
    --- types.ts
    export interface Shape {}
    --- index.ts
    export type * from "./types";
    --- use.ts
    import type { Shape } from "./index"; // Shape -> types.ts:1
  `));
