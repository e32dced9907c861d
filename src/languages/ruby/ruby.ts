// The rules of Ruby.

import type { Grammar } from "../../syntax/grammar.ts";
import { bundler } from "../ecosystems.ts";
import { type Language, type ModuleResolver, type ProjectView, wordSet } from "../language.ts";
import { folderOf, joinPath } from "../paths.ts";

const grammar: Grammar = {
  parser: "ruby",
  queries: ["ruby"],
  selfNames: ["self"],
  superNames: [],
  roles: { block: "function" },
};

/** Every file's top level is one namespace, whoever requires it. */
const PROGRAM = "ruby:";

export const ruby: Language = {
  name: "ruby",
  grammars: { ".rb": grammar, ".rake": grammar, ".gemspec": grammar, ".ru": grammar },
  interpreters: /^j?ruby/,
  constructorName: "initialize",
  returnsLastValue: true,
  implicitNull: "nil",
  bareMembers: "methods",
  indexStems: [],
  gathersKeywords: true,
  library: {
    itemMethods: wordSet("detect fetch find first last pop sample shift"),
    viewMethods: wordSet("compact reject reverse select sort sort_by to_a uniq"),
    globals: wordSet(`
      ARGF ARGV ENV RUBY_ENGINE RUBY_PLATFORM RUBY_VERSION STDERR STDIN STDOUT Array BasicObject Class Comparable Data Date Dir
      Encoding Enumerable Enumerator Errno Exception Fiber File Float GC Hash Integer IO JSON Kernel Logger Marshal Math Module
      Mutex Numeric Object Pathname Proc Process Queue Random Range Regexp Set Signal Socket String Struct Symbol Thread Time URI
      abort at_exit exit format load open p pp print puts rand require sleep system trap warn`),
    modules: wordSet(`
      base64 benchmark cgi csv date delegate digest erb fileutils forwardable json logger monitor open3 openssl optparse ostruct
      pathname securerandom set shellwords singleton socket stringio tempfile time timeout tmpdir uri yaml zlib`),
    members: wordSet(`
      << [] add all? any? call class clear close count delete dup each empty? fetch find first freeze get gsub has_key? include? inspect
      is_a? join key? keys last length map match merge merge! message name nil? open parse path push read replace respond_to? select
      send size split start_with? strip sub to_a to_h to_hash to_i to_s to_sym update value values write`),
  },
  weights: { structural: 1, lexical: 1 },
  modules: rubyModules,
  memberDeclaration: (word) =>
    new RegExp(
      `\\bdef (self\\.)?${word}|^\\s*(class|module) [\\w:]*?${word}|^\\s*(?=[A-Z])${word}\\s*=[^=~]` +
        `|^\\s*[cm]?attr\\w*\\b.*:${word}|^\\s*(alias|alias_method|define_method)[ (]:?${word}`,
    ),
  topDeclaration: (word) => new RegExp(`^(class|module|def) ${word}|^(?=[A-Z])${word}\\s*=[^=~]`),
  extensionDeclaration: (word) => new RegExp(`^\\s*(class|module) [\\w:]*?${word}`),
  checks: {
    ecosystem: bundler,
    catchAlls: ["method_missing", "const_missing"],
    generators: [
      { mark: /\b(define_method\b[ (][^:]|class_eval|module_eval|delegate_missing_to|const_set)/ },
      // A hook mixes in a further module, as in `base.send(:include, Other)`.
      { mark: /[.:](include|prepend|extend)[ (,]+(?!(\w*::)*ClassMethods)[A-Z:]/ },
    ],
    mixesIn: true,
    manifests: /(^|\/)(Gemfile|setup\.rb|[\w-]+\.gemspec)$/,
    entryPoints: /(^|\/)((bin|exe|scripts?|examples?)\/|test_(?!helper)\w+\.rb$)|_(test|spec)\.rb$|\.(ru|gemspec)$/,
    relativeImport: /\brequire_relative\b/,
    isApproximate: true,
  },
};

/** A `require` binds no name. It only says which of several definitions is the likely one. */
function rubyModules(project: ProjectView): ModuleResolver {
  const roots = new Set(project.paths.flatMap((path) => /^(.*\/)?lib(?=\/.*\.rb$)/.exec(path)?.[0] ?? []));
  return {
    resolve: (specifier, importer) =>
      [folderOf(importer), ...roots, "test", "spec"]
        .map((root) => `${joinPath(root, specifier.replace(/\.rb$/, ""))}.rb`)
        .find((path) => path !== importer && project.has(path)),
    expected(specifier, importer, lines) {
      if (specifier.includes("#{")) return undefined;
      if (lines.some((line) => line.includes(specifier) && line.includes("require_relative")))
        return { path: joinPath(folderOf(importer), specifier) };
      const isBeside = (path: string) => specifier.includes("/") && project.has(`${folderOf(path)}.rb`);
      const path = [...roots].map((root) => joinPath(root, specifier)).find(isBeside);
      return path === undefined ? undefined : { path, unless: "a gem has it" };
    },
    ambient: () => [PROGRAM],
    holds: (module) => module === PROGRAM,
  };
}
