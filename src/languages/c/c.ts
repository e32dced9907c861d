// The rules of C.

import { bracedBodies } from "../../syntax/bodies.ts";
import { type Language, wordSet } from "../language.ts";
import { cModules } from "./modules.ts";
import { withoutMacros } from "./prepare.ts";

const NO_STATEMENT = "(?!(return|else|case|goto|delete|new|throw)\\b)";

/** The source of a pattern for a line that declares a function, variable or field after its type. */
export function typedName(word: string): string {
  return `^\\s*${NO_STATEMENT}[A-Za-z_[]([\\w\\s:<>,*&[\\]]*[\\w>*&,\\]])?[\\s*&]${word}\\s*([(;=[,{:]|[A-Z_]{3}|$)|\\(\\s*\\*\\s*${word}\\s*\\)\\s*\\(`;
}

/** The same for all else that lies at the top of a file, except macros. */
export function topName(word: string): string {
  return [
    typedName(word),
    `^(\\w.*[\\s*&])?${word}\\s*\\(`,
    `\\b(typedef|enum)\\b.*${word}`,
    `^\\s*\\}[\\w\\s,*]*${word}`,
    `^\\s*(\\w+,\\s*)*${word}\\s*(=[^;]*$|[,/}]|$)`,
  ].join("|");
}

export const TOKEN_PASTING = { mark: /\w ?## ?\w/ };

/** Headers are read as C++, whose grammar takes nearly all of C. */
export const c: Language = {
  name: "c",
  family: "c",
  grammars: {
    ".c": { parser: "c", queries: ["c"], selfNames: [], superNames: [], bodies: bracedBodies, prepare: withoutMacros },
  },
  constructorName: "constructor",
  prototypes: true,
  bareMembers: "nowhere",
  indexStems: [],
  library: {
    unlistedGlobals: /^_*[a-z]+(_[rs])?$/,
    members: wordSet("d_name st_mode st_size tv_nsec tv_sec tv_usec"),
  },
  modules: cModules,
  memberDeclaration: (word) => new RegExp(typedName(word)),
  // No other file sees a source file's macros.
  topDeclaration: (word) => new RegExp(topName(word)),
  checks: {
    generators: [TOKEN_PASTING],
    manifests:
      /(^|\/)(CMakeLists\.txt|[\w.]+\.cmake|meson\.build|Makefile(\.am)?|configure\.ac|BUILD(\.bazel)?|\.gitmodules)$/,
    isApproximate: true,
  },
};
