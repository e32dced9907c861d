// Colours code for the HTML report with highlight.js.

import { posix } from "node:path";
import core from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import scala from "highlight.js/lib/languages/scala";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import yaml from "highlight.js/lib/languages/yaml";
import { visibleLines } from "../../visible.ts";
import { Html, html } from "./html.ts";

const GRAMMARS = {
  bash,
  c,
  cpp,
  csharp,
  go,
  ini,
  java,
  json,
  kotlin,
  php,
  python,
  ruby,
  rust,
  scala,
  swift,
  typescript,
  yaml,
};
/** Endings that highlight.js does not know by itself. */
const ENDINGS = { typescript: ["js", "jsx", "mjs", "cjs"], python: ["pyi", "ipynb"], ruby: ["rake"], scala: ["sc"] };
/** Some grammars take quadratic time on one long line. */
const MAX_LINE_LENGTH = 500;

let engine: typeof core | undefined;

function createEngine(): typeof core {
  const created = core.newInstance();
  for (const [name, grammar] of Object.entries(GRAMMARS)) created.registerLanguage(name, grammar);
  for (const [languageName, endings] of Object.entries(ENDINGS)) created.registerAliases(endings, { languageName });
  return created;
}

/** Colours consecutive lines as one text, and returns each with its own balanced tags. */
export function highlight(lines: string[], path: string): Html[] {
  engine ??= createEngine();
  const language = posix.extname(path).slice(1).toLowerCase();
  const isPlain = !engine.getLanguage(language) || lines.some((line) => line.length > MAX_LINE_LENGTH);
  if (isPlain) return lines.map((line) => html`${line}`);
  const open: string[] = [];
  const { value } = engine.highlight(visibleLines(lines.join("\n")), { language, ignoreIllegals: true });
  return value.split("\n").map((line) => {
    const reopened = open.join("");
    for (const [tag] of line.matchAll(/<span[^>]*>|<\/span>/g)) {
      if (tag === "</span>") open.pop();
      else open.push(tag);
    }
    return new Html(reopened + line + "</span>".repeat(open.length));
  });
}
