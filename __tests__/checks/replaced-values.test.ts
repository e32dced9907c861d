import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";
import { testMarkedLeads } from "../support/marked-leads.ts";

const CASES = `
=== a bare version is a lead only under the same package's name
--- a/pom.xml
 <plugin>
   <artifactId>surefire</artifactId>
-  <version>3.5.0</version>
+  <version>3.5.1</version>
 </plugin>
--- b/pom.xml
 <plugin>
   <artifactId>surefire</artifactId>
-  <version>3.5.0</version>
+  <version>3.5.1</version>
 </plugin>
--- c/pom.xml
 <plugin>
   <artifactId>surefire</artifactId>
   <version>3.5.0</version> <-
 =>  <version>3.5.1</version>
 </plugin>
--- d/pom.xml
 <plugin>
   <artifactId>enforcer</artifactId>
   <version>3.5.0</version>
 </plugin>
=== a project's own version, and not a dependency's or another package's
--- package.json
 {
   "name": "shop",
-  "version": "2.4.0"
+  "version": "2.5.0"
 }
--- Cargo.toml
 [package]
 name = "helper"
 edition = "2021"
 version = "2.4.0"
 [dependencies]
 bitflags = { version = "2.4.0" }
--- about.yml
 version: 2.4.0 <-
=== a version is not that of a longer name, or of another hook
--- package.json
-"eslint": "9.1.0",
+"eslint": "9.2.0",
--- web/package.json
 "eslint-utils": "9.1.0",
--- a.yml
 - repo: https://example.com/lint
-  rev: v1.2.0
+  rev: v1.3.0
--- b.yml
 - repo: https://example.com/format
   rev: v1.2.0
=== no patch for a path that lies under the new one, and no lead in a test
--- modules.yml
-module: example.com/ugorji/go/codec
+module: example.com/ugorji/go
--- tools.sh
 build example.com/ugorji/go/codec <-
--- lib.rs
 #[test]
 fn parses() {
     parse("example.com/ugorji/go/codec");
 }
=== an image's version, and not another image's
--- Dockerfile
-FROM golang:1.22 AS build
+FROM golang:1.23 AS build
--- ci.yml
 image: golang:1.22 <-
 =>image: golang:1.23
 proxy: nginx:1.22
=== an amount belongs to its key
--- store.php
 <?php return [
-  'times' => ['numeric', 'max:31'],
+  'times' => ['numeric', 'max:255'],
 ];
--- update.php
 <?php return [
-  'times' => ['numeric', 'max:31'],
+  'times' => ['numeric', 'max:255'],
   'steps.*.skip' => ['numeric', 'max:31'],
 ];
--- import.php
 <?php return [
   'times' => ['required', 'max:31'], <-
 =>  'times' => ['required', 'max:255'],
 ];
=== a file that keeps up with the versions, and not one that already lags
--- go.mod
-require example.com/build v0.28.1
+require example.com/build v0.28.2
 require example.com/color v1.19.0
 require example.com/image v0.44.0
--- README.md
 example.com/build="v0.28.1"
 example.com/color="v1.18.0"
 example.com/image="v0.43.0"
--- tools.md
 example.com/build="v0.28.1" <-
 =>example.com/build="v0.28.2"
 example.com/color="v1.19.0"
=== the least toolchain that a README asks for
--- go.mod
 module example.com/site
-go 1.26.0
+go 1.27.0
--- README.md
 Install [Go][] version 1.26.0 or later. <-
 =>Install [Go][] version 1.27.0 or later.
 Modules came with Go 1.11 or later.
=== a package's version, and not another package's
--- a/a.csproj
-<PackageReference Include="Serilog" Version="3.0.4" />
+<PackageReference Include="Serilog" Version="3.1.0" />
 <PackageReference Include="Polly" Version="8.0.0" />
--- b/b.csproj
 <PackageReference Include="Dapper" Version="3.0.4" />
 <PackageReference Include="Serilog" Version="3.0.4" /> <-
 =><PackageReference Include="Serilog" Version="3.1.0" />
`;

testMarkedLeads(CASES);

test("a key is renamed only if what stands under it stays", async () => {
  const ci = (job, step) => `jobs:\n  ${job}:\n    steps:\n      - run: ${step}\n`;
  const before = {
    "a/ci.yml": ci("cross-build", "make"),
    "b/ci.yml": ci("cross-build", "cross"),
    "a.py": "cross_build = 1\n",
  };
  const patchesFor = async (step) =>
    (await contextOf(before, { "a/ci.yml": ci("test-in-vm", step) })).result.leads.flatMap(({ patch }) => patch ?? []);
  expect(await patchesFor("make")).toEqual([expect.stringContaining("+  test-in-vm:")]);
  expect(await patchesFor("boot vm")).toEqual([]);
});
