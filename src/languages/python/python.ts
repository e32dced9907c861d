// The rules of Python.

import { indentedBodies } from "../../syntax/bodies.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { type Language, wordSet } from "../language.ts";
import { pythonOfCells } from "./cells.ts";
import { pythonModules } from "./modules.ts";

const grammar: Grammar = {
  parser: "python",
  queries: ["python"],
  selfNames: ["self", "cls"],
  superNames: ["super"],
  bodies: indentedBodies,
};
// Parsed whole: an outline would blank the separators that say which cells are code.
const notebook: Grammar = { ...grammar, bodies: undefined, prepare: pythonOfCells };

export const python: Language = {
  name: "python",
  grammars: { ".py": grammar, ".pyi": grammar, ".ipynb": notebook },
  constructorName: "__init__",
  interpreters: /^python[\d.]*$/,
  indentsBlocks: true,
  bareMembers: "class body",
  // A class method is handed its class, however it is called.
  passesReceiver: ({ isThroughType, receiver }) => isThroughType && receiver === "self",
  catchAlls: ["__getattr__"],
  indexStems: ["__init__"],
  wildcardText: "import *",
  library: {
    union: "Union",
    markers: wordSet("ABC Generic Protocol object Enum TypedDict"),
    wrappers: wordSet(
      "Any object Self TypeVar TypeAlias Optional Union Annotated Final ClassVar Required NotRequired Type type Awaitable Coroutine",
    ),
    itemMethods: wordSet("get pop popleft setdefault"),
    viewMethods: wordSet("copy items values"),
    globals: wordSet(
      "aiter all anext any bytes callable filter format input max min next open print range sum zip TimeoutError",
    ),
    members: wordSet(`
      add append args clear close copy count debug decode encode endswith error extend find format get group index info insert
      items join keys lower match name open path pop read remove replace search setdefault sort split start startswith strip
      update upper value values warning write`),
  },
  weights: { structural: 0.9, lexical: 1.2 },
  modules: pythonModules,
  memberDeclaration: (name) =>
    new RegExp(`^\\s+((async )?def ${name}\\b|self\\.${name}\\s*(:|=[^=]))|^ {4}${name}(: .*[^,]| = .*)$`),
};
