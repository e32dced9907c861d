import { expect, test } from "vitest";
import { readEdits } from "../../src/change/edit-set.ts";
import { inspect } from "../../src/checks/findings/inspect.ts";
import { openChange } from "../../src/workspace/open.ts";
import { plainRequest } from "../support/context.ts";
import { repositoryOfChanges } from "../support/diffs.ts";

/** A manifest, a new file whose last line alone imports what is not listed, and that package. */
const CASES = [
  [
    "package.json",
    '{ "dependencies": { "ky": "1" }, "devDependencies": { "@types/estree": "1" } }',
    "a.ts",
    'import "ky/x";\nimport "os";\nimport "node:test";\nimport "estree";\nimport "virtual:pwa";\nimport "@acme/limit/fast";',
    "@acme/limit",
  ],
  [
    "requirements.txt",
    "PyYAML==6\nbeautifulsoup4",
    "a.py",
    "import yaml, bs4, os.path\ntry:\n    import ujson\nexcept ImportError:\n    pass\nfrom tenacity import retry",
    "tenacity",
  ],
  [
    "go.mod",
    "module example.com/a\nrequire example.com/b v1.0.0",
    "a.go",
    'package a\nimport "net/http"\nimport "example.com/b/c"\nimport "example.com/bc"',
    "example.com/bc",
  ],
  [
    "Cargo.toml",
    '[dependencies]\nserde-json = "1"',
    "src/lib.rs",
    "use std::fmt;\nuse serde_json::Value;\nmod own { pub fn a() {} }\n#[case::empty(0)]\nfn a() { own::a(); u8::MAX; }\nuse regex::Regex;",
    "regex",
  ],
  [
    "composer.json",
    '{ "require": { "laravel/framework": "11", "guzzlehttp/guzzle": "7" } }',
    "a.php",
    "<?php\nuse Illuminate\\Support\\Str;\nuse GuzzleHttp\\Client;\nuse Exception;\nuse Stripe\\Charge;",
    "Stripe",
  ],
  [
    "Package.swift",
    '.target(name: "Web")',
    "a.swift",
    "import Combine\nimport UIKit\nimport Web\nimport Billing",
    "Billing",
  ],
  ["Gemfile", 'gem "rails"', "a.rb", 'require "net/http"\nrequire "active_support/all"\nrequire "faraday"', "faraday"],
];
const repo = repositoryOfChanges(
  CASES.map(([manifest, listed, path, code]) => ({
    before: { [manifest]: `${listed}\n` },
    after: { [manifest]: `${listed}\n`, [path]: `${code}\n` },
  })),
);

test.each(CASES.map((row, index) => [...row, index]))("%s", async (manifest, _, path, code, name, index) => {
  const { workspace } = await openChange(plainRequest(repo, `change-${index}^!`));
  const { leads } = inspect(workspace, readEdits(workspace));
  expect(leads.map(({ kind, file, line, message }) => [kind, file.path, line, message])).toEqual([
    ["unknown-name", path, code.split("\n").length, `imports the package ${name}, which ${manifest} does not list`],
  ]);
});
