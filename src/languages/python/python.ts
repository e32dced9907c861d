// The rules of Python.

import { indentedBodies } from "../../syntax/bodies.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { joined } from "../../text/patterns.ts";
import { pypi } from "../ecosystems.ts";
import { type Language, wordSet } from "../language.ts";
import { pythonOfCells } from "./cells.ts";
import { pytestFixtures } from "./fixtures.ts";
import { pythonModules } from "./modules.ts";

const grammar: Grammar = {
  parser: "python",
  queries: ["python"],
  selfNames: ["self", "cls"],
  superNames: ["super"],
  bodies: indentedBodies,
  hasDocstrings: true,
};
// Parsed whole: an outline would blank the separators that say which cells are code.
const notebook: Grammar = { ...grammar, bodies: undefined, prepare: pythonOfCells };

export const python: Language = {
  name: "python",
  grammars: { ".py": grammar, ".pyi": grammar, ".ipynb": notebook },
  constructorName: "__init__",
  interpreters: /^python[\d.]*$/,
  implicitNull: "None",
  passesByName: true,
  bareMembers: "class body",
  binding: {
    // A class method is handed its class, however it is called.
    passesReceiver: ({ isThroughType, receiver }) => isThroughType && receiver === "self",
  },
  fixtures: pytestFixtures,
  otherNames(declared) {
    const name = pytestFixtures.nameOf(declared);
    return name && name !== declared.name ? [{ name }] : [];
  },
  indexStems: ["__init__"],
  wildcardText: "import *",
  library: {
    union: "Union",
    markers: wordSet("ABC Generic NamedTuple Protocol object Enum TypedDict"),
    wrappers: wordSet(
      "Any object Self TypeVar TypeAlias Optional Union Annotated Final ClassVar Required NotRequired Type type Awaitable Coroutine",
    ),
    itemMethods: wordSet("get pop popleft setdefault"),
    viewMethods: wordSet("copy items values"),
    globals: wordSet(
      `abs aiter all anext any bin bool breakpoint bytes callable chr dict enumerate filter format input int iter len list map max min
      next open print range reversed round set sorted str sum zip BaseExceptionGroup BlockingIOError BrokenPipeError ConnectionError
      ExceptionGroup FileExistsError FileNotFoundError ModuleNotFoundError PermissionError RecursionError TimeoutError`,
    ),
    modules: wordSet(`
      abc annotationlib argparse ast asyncio base64 bisect calendar collections compression concurrent configparser contextlib
      contextvars copy csv dataclasses datetime decimal difflib email enum faulthandler fnmatch fractions functools getopt gettext glob
      graphlib gzip hashlib heapq hmac html http importlib inspect io ipaddress itertools json logging lzma mimetypes multiprocessing
      numbers operator optparse pathlib pickle platform queue random sched secrets selectors shlex shutil socket sqlite3 ssl statistics
      string subprocess sysconfig tarfile tempfile textwrap threading token tokenize tomllib tracemalloc types typing unittest urllib
      uuid venv warnings weakref wsgiref xml zipapp zipfile zoneinfo`),
    members: wordSet(`
      add append args clear close copy count debug decode encode endswith error extend find format get group index info insert
      items join keys lower match name open path pop read remove replace search setdefault sort split start startswith strip
      update upper value values warning write`),
  },
  weights: { structural: 0.9, lexical: 1.2 },
  modules: pythonModules,
  memberDeclaration: (name) =>
    new RegExp(`^\\s+((async )?def ${name}\\b|self\\.${name}\\s*(:|=[^=]))|^ {4}${name}(: .*[^,]| = .*)$`),
  checks: {
    ecosystem: pypi,
    exports: {
      isOpen: (_, text) => /\b(exec|locals|vars)\(|__path__|\bsys\.modules\b/.test(text),
      builtIn: /^__\w+__$/,
      mayBeReadAbsent: true,
      hasSearchPath: true,
    },
    bareNames: {
      builtIn: /^(_|exit|quit|display|get_ipython|object|super|type|int|float|tuple)$/,
      needlessImport: /\b(builtins|__future__|six|compat)\b/,
      hasOpenGlobals: true,
    },
    hidesConstructor: joined("m", [
      String.raw`\b(__new__|KW_ONLY|TypedDict|Enum)\b|\bmetaclass=(?!(abc\.)?ABCMeta)|\balias=|@\w+\.default\b|@.*\binit=False`,
      // Any other decorator of the class.
      String.raw`|^ *@(?!(\w+\.)*(dataclass|define|frozen|mutable|s\(auto_attribs=True|final|total_ordering)\b)[^]*?^ *class `,
      // attrs takes `_x` as `x`, and fields with no type too.
      String.raw`|@(attrs?\.\w+|define|frozen|mutable)\b[^]*?^ +(_\w+:|\w+ = [\w.]*(ib|field)\()`,
    ]),
    hidesReceiver: /^(?!.*@staticmethod).*?\bdef \w+\(\s*(?!self\b|cls\b)\w/s,
    plainDecorators: wordSet(`
      abstractmethod asynccontextmanager cache classmethod contextmanager deprecated final lru_cache overload override
      staticmethod`),
    overriding: { mark: /@(\w+\.)?override\b/ },
    abstractByOmission: { enforcedBy: /\b(ABC|Protocol|metaclass)\b/ },
    assignsMembers: /./,
    generators: [
      {
        mark: /\bglobals\(\)|\bsys\.modules\[__name__|\bsetattr\((self|cls)\b|__dict__\.update|\bmetaclass ?=(?! ?(abc\.)?ABCMeta)/,
      },
    ],
    catchAlls: ["__getattr__", "__getattribute__"],
    manifests: /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|[\w-]*requirements[\w/-]*\.(txt|in))$/,
  },
};
