// The rules of TypeScript and JavaScript.

import { bracedBodies } from "../../syntax/bodies.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { npm } from "../ecosystems.ts";
import { type Language, wordSet } from "../language.ts";
import { addBuiltValues } from "./built-values.ts";
import { addSvelteFacts, addVueFacts } from "./component-facts.ts";
import { componentAsScript, withFrontMatterAsScript } from "./components.ts";
import { scriptModules } from "./modules.ts";
import { readableScript } from "./prepare.ts";
import { sveltePieces } from "./svelte-markup.ts";
import { vuePieces } from "./vue-markup.ts";

/** Patterns for the names that the runtime, a test runner or a compiler supplies with no import. */
const GLOBALS = [
  "Buffer|process|console|global|require|module|__dirname|__filename|(set|clear)(Timeout|Interval|Immediate)",
  "(after|before)(All|Each)?|describe|expect|it|jest|test|vi",
  "React|JSX|define[A-Z]\\w+|withDefaults",
];

const common = {
  selfNames: ["this"],
  superNames: ["super"],
  bodies: bracedBodies,
  prepare: readableScript,
  hasOptionalSemicolons: true,
  refine: addBuiltValues,
};
const plain: Grammar = { parser: "typescript", queries: ["typescript"], ...common };
// JavaScript is read as TSX, which also accepts its JSX and most of Flow's annotations.
const withJsx: Grammar = { parser: "tsx", queries: ["typescript", "jsx"], ...common };
// Parsed whole: an outline would blank the tags that say where the scripts are.
const vue: Grammar = {
  ...plain,
  bodies: undefined,
  prepare: (text) => readableScript(componentAsScript(text, vuePieces)),
  refine: addVueFacts,
};
const svelte: Grammar = {
  ...vue,
  prepare: (text) => readableScript(componentAsScript(text, sveltePieces)),
  refine: addSvelteFacts,
};
// Astro's markup is Svelte's without the blocks, and with JSX in its expressions.
const astro: Grammar = {
  ...withJsx,
  bodies: undefined,
  prepare: (text) => componentAsScript(withFrontMatterAsScript(text), sveltePieces),
  refine: addSvelteFacts,
};

const JAVASCRIPT = /\.[cm]?jsx?$/;
const MODIFIERS = "(?:(?:public|private|protected|static|readonly|abstract|override|declare|async|get|set)\\s+)";

export const typescript: Language = {
  name: "typescript",
  grammars: {
    ".ts": plain,
    ".mts": plain,
    ".cts": plain,
    ".tsx": withJsx,
    ".js": withJsx,
    ".jsx": withJsx,
    ".mjs": withJsx,
    ".cjs": withJsx,
    ".vue": vue,
    ".svelte": svelte,
    ".astro": astro,
  },
  constructorName: "constructor",
  implicitNull: "undefined",
  bareMembers: "nowhere",
  binding: { omissible: /^: ([^=]* \| )?void( \||$)/ },
  indexStems: ["index"],
  wildcardText: "export *",
  library: {
    wrappers: wordSet(
      "Promise PromiseLike Awaited Partial Required Readonly NonNullable Pick Omit Exclude Extract InstanceType NoInfer",
    ),
    itemMethods: wordSet("at find findLast get pop shift"),
    viewMethods: wordSet("concat filter reverse slice sort splice toReversed toSorted values"),
    standIn: /^\s*declare /,
    globals: wordSet(`
      atob btoa crypto fetch performance queueMicrotask structuredClone AbortController AbortSignal AggregateError Awaited Blob
      ArrayLike AsyncIterable AsyncIterator BigInt Generator Iterable IterableIterator Iterator IteratorResult PromiseLike Proxy Reflect
      Symbol WeakMap WeakRef WeakSet Capitalize Disposable ErrorOptions Event EventTarget Exclude Extract File FormData
      Headers Map NoInfer NonNullable Omit Parameters
      Partial Pick Promise Record Request Required Response ReturnType Set TextDecoder TextEncoder URL URLSearchParams WebSocket`),
    modules: wordSet("assert buffer crypto events fs http os path process punycode querystring stream timers url util"),
    members: wordSet(`
      add all append apply assign at bind call catch clear close concat create data delete end endsWith entries error every exec
      filter find findIndex flat flatMap forEach from get has headers id includes indexOf join json keys length log map match
      message name next on parse pop push reduce replace resolve reverse set shift size slice some sort splice split startsWith
      status test text then toString trim type unshift url value values warn write`),
  },
  modules: scriptModules,
  topDeclaration: (word) => new RegExp(`^declare \\w+ ${word}`),
  memberDeclaration: (name) =>
    new RegExp(
      [
        `^\\s+${MODIFIERS}+${name}\\b`,
        `^\\s+${name}[?!]?\\s*:\\s*([A-Z({\\[]|(string|number|boolean|any|unknown|async|function)\\b)`,
        `^\\s+\\*?${name}\\??(<.*>)?\\(.*(\\{|\\):.*)$`,
        `^(\\s+this|[\\w.]+)\\.${name} = `,
      ].join("|"),
    ),
  checks: {
    ecosystem: npm,
    exports: {
      declaration: (word) => new RegExp(`^export (?!default )(\\w+\\*? )*${word}`),
      // Only a module that lists its exports with `export` is closed.
      isOpen: (path, text) =>
        /\.(d\.ts|vue|svelte|astro)$/.test(path) ||
        !/^export /m.test(text) ||
        /\bexports[.[]|\bmodule\.exports\b|^export =/m.test(text),
      mayBeReadAbsent: true,
    },
    bareNames: {
      builtIn: new RegExp(`^(${GLOBALS.join("|")})$`),
      hasOpenGlobals: true,
    },
    hidesConstructor: /^\s*(export )?declare /,
    ignoresArity: JAVASCRIPT,
    callsByDeclaredType: true,
    overriding: { mark: /\boverride\b/ },
    assignsMembers: JAVASCRIPT,
    generators: [{ mark: /\bnew Proxy\(|\bObject\.(assign|definePropert\w+)\((this|exports|module\.exports)\b/ }],
    manifests:
      /(^|\/)((package|[jt]sconfig[\w.]*)\.json|deno(\.[\w-]+)?\.jsonc?|[\w.]+\.config\.[cm]?[jt]s|\.babelrc)$/,
  },
};
