// The rules of C++.

import { bracedBodies } from "../../syntax/bodies.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { c, TOKEN_PASTING, topName, typedName } from "../c/c.ts";
import { withHeaderStaticsShared, withoutMacros } from "../c/prepare.ts";
import { type Language, wordSet } from "../language.ts";

const grammar: Grammar = {
  parser: "cpp",
  queries: ["cpp", "c"],
  selfNames: ["this"],
  superNames: [],
  bodies: bracedBodies,
  prepare: (text) => withHeaderStaticsShared(withoutMacros(text)),
  // A header may be C, where `this` is a name like any other. In C++ no parameter has it.
  refine: ({ definitions }) => {
    for (const definition of definitions) if (definition.isReceiver) definition.isReceiver = undefined;
  },
};

export const cpp: Language = {
  ...c,
  name: "cpp",
  grammars: Object.fromEntries(
    [...wordSet(".cc .cpp .cxx .c++ .h .hh .hpp .hxx .inl .ipp .tcc")].map((ending) => [ending, grammar]),
  ),
  bareMembers: "methods",
  overloads: true,
  library: {
    wrappers: wordSet("atomic optional reference_wrapper shared_ptr unique_ptr weak_ptr"),
    itemMethods: wordSet("at back begin front rbegin top"),
    passingMethods: wordSet("get load lock release value"),
    unlistedGlobals: c.library.unlistedGlobals,
    members: wordSet(`
      append assign at back begin c_str clear count data emplace emplace_back empty end erase find first front get insert length
      lock pop_back push_back reserve reset resize second size str substr swap unlock value what`),
  },
  memberDeclaration: (word) => new RegExp(`${typedName(word)}|^(\\w[^(=]*)?::${word}\\s*\\(`),
  topDeclaration: (word) =>
    new RegExp(`^\\s*#\\s*define\\s+${word}|\\b(class|struct)\\s[^;(]*${word}[^;]*$|${topName(word)}`),
  extensionDeclaration: (word) => new RegExp(`^(\\s*\\w[^(=]*)?${word}(<[^()]*>)?::~?\\w+[^(;]*\\(`),
  checks: {
    ...c.checks,
    // A lone argument may be another object of the type, to be copied.
    constructsImplicitly: ({ call: { positional } }) => positional.length === 1 && positional[0]?.is !== "literal",
    overriding: { mark: /\boverride\b/ },
    abstractByOmission: {},
    generators: [TOKEN_PASTING, { mark: /^\s*using [\w:<>]+::\w+;/m }],
  },
};
