// The rules of Rust.

import { bracedBodies } from "../../syntax/bodies.ts";
import type { Grammar } from "../../syntax/grammar.ts";
import { cargo } from "../ecosystems.ts";
import { type Language, wordSet } from "../language.ts";
import { crateModules } from "./modules.ts";

const grammar: Grammar = {
  parser: "rust",
  queries: ["rust"],
  selfNames: ["self", "Self"],
  superNames: [],
  bodies: bracedBodies,
  prepare: macrosAsCalls,
};

const VISIBILITY = "(pub(\\(.*\\))? )?";

export const rust: Language = {
  name: "rust",
  grammars: { ".rs": grammar },
  constructorName: "",
  binding: {
    passesReceiver: ({ text, word, receiver }) => receiver !== undefined && new RegExp(`::\\s*${word}`).test(text),
    omissible: /^# \[ cfg\b/,
  },
  lendsMembers: { holder: /\btrait\b/, look: () => /\bimpl\b.*\sfor\s|\btrait\s/ },
  // `#[serde(with = "module")]` uses these two, and spells only their module.
  otherNames: ({ name, reach, parent, file }) =>
    /^(de)?serialize$/.test(name) && reach === "lexical"
      ? [{ name: parent?.name ?? /(\w+)(\/mod)?\.rs$/.exec(file.path)?.[1] ?? name }]
      : [],
  returnsLastValue: true,
  undeclaredResult: "()",
  bareMembers: "nowhere",
  indexStems: ["mod", "lib"],
  wildcardText: "*;",
  library: {
    markers: wordSet("Send Sync Sized"),
    wrappers: wordSet(
      "Arc AsRef Box Cell Cow Into Lazy LazyLock Mutex OnceCell OnceLock Option Pin Rc Ref RefCell RefMut Result RwLock Weak",
    ),
    itemMethods: wordSet("find first get get_mut last last_mut max_by_key min_by_key next nth peek pop remove"),
    viewMethods: wordSet(`
      as_mut as_ref as_slice by_ref chain clone cloned collect copied drain enumerate filter into_iter iter iter_mut peekable rev skip
      take to_vec unwrap values values_mut`),
    passingMethods: wordSet(`
      as_deref as_deref_mut as_mut as_ref borrow borrow_mut clone cloned copied default expect filter get_or_insert_with lock map_err ok
      ok_or ok_or_else or or_else read take to_owned unwrap unwrap_or unwrap_or_default unwrap_or_else write`),
    globals: wordSet(
      "align_of align_of_val dbg drop matches size_of size_of_val todo FromIterator Future Result TryFrom TryInto",
    ),
    members: wordSet(`
      and_then as_bytes as_ref as_str clone collect contains default extend filter find fmt from get insert into into_iter is_empty
      is_none is_some iter len map new next push push_str remove take to_owned to_string unwrap write`),
  },
  modules: crateModules,
  memberDeclaration: (word) =>
    new RegExp(`^(\\s|impl\\b).*\\b(fn|const|type) ${word}|^\\s+${VISIBILITY}${word}: [^;]*$`),
  topKeyword: "macro_rules",
  topDeclaration: (word) => new RegExp(`^macro_rules! ${word}`),
  extensionDeclaration: (word) => new RegExp(`^\\s*((unsafe )?impl\\b.*|>? ?for .*)${word}`),
  checks: {
    ecosystem: cargo,
    exports: {
      // A macro may declare any item, and one that is exported lies in the crate's root.
      isOpen: (_, text) =>
        /^[\w:]+!|^#\[(?!cfg|allow|deny|doc|derive|inline|must_use|repr|serde|test)|^#\[derive\(.*(Builder|Discriminants|Entity|Iter)|\bextern crate\b/m.test(
          text,
        ),
      builtIn: /^(self|super)$/,
      isLayoutGuessed: true,
    },
    bareNames: {
      builtIn:
        /^(Box|Clone|Copy|Debug|Default|Eq|Err|From|Hash|Into|(Into)?Iterator|None|Ok|Option|Ord|Partial\w+|Some|String|ToString|Vec|[uif]\d+|str|char)$/,
      needlessImport: /^\s*(pub )?(mod|use|extern crate) \w+;/,
    },
    plainDecorators: wordSet(`
      allow cfg cfg_attr cold deprecated doc expect inline instrument must_use no_mangle track_caller
      derive Clone Copy Debug Default Eq`),
    implementsApart: true,
    catchAlls: ["deref"],
    generators: [{ mark: /\bderive\([^)]*\bDeref\b|^\s*include!/m }],
    importsStayInside: true,
    moduleDeclaration: (word) => new RegExp(`\\bmod (r#)?${word}|${word}(/mod)?\\.rs"`),
  },
};

/** A call directly in one of these would be a syntax error, which loses the whole block. */
const HOLDS_ITEMS = /^\s*(pub(\([\w: ]+\))? )?(unsafe )?(mod|impl|trait)\b.*\{$/;

/**
 * The grammar leaves a macro's arguments as tokens. Most are expressions, so `m!(a)` is read as `m (a)`. At the top of a
 * file they are mostly items instead, unless the macro takes a closure, as those that declare tests do.
 */
function macrosAsCalls(text: string): string {
  // The lines that the present one is indented under.
  const above: { depth: number; holdsItems: boolean }[] = [];
  return text.replace(/\bvec!\[/g, "    [").replace(/^.+$/gm, (line) => {
    const depth = line.search(/\S/);
    if (depth < 0) return line;
    while ((above.at(-1)?.depth ?? -1) >= depth) above.pop();
    const isItem = above.at(-1)?.holdsItems && /^\s*[\w:]+!/.test(line);
    above.push({ depth, holdsItems: HOLDS_ITEMS.test(line) });
    const hasExpressions = depth > 0 ? !isItem : /^\w+!\(.*\|.*\| \{$/.test(line);
    return hasExpressions ? line.replace(/!(?<=\w!)(?<!\b(?:if|while|return|match|matches|cfg)!)\(/g, " (") : line;
  });
}
