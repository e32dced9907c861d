// Reads the failing tests from a JUnit XML report.

import { DiffhaloError, describeError } from "../errors.ts";
import { decodeText, textBytes } from "../repo/decode.ts";

export const MOST_REPORT_BYTES = 50_000_000;
const MAX_TRACE = 20_000;

/** A test case that failed or raised an error. Only its name is needed; the rest helps to find it. */
export interface FailingTest {
  name: string;
  /** Its class, module or package, and the suite round it. */
  suite?: string;
  file?: string;
  message?: string;
  /** The failure's text, whose `path:line` pairs say where it failed. */
  trace?: string;
}

/** An element: `@name` is an attribute, `#text` its text, and any other key a list of children. */
type Element = Record<string, unknown>;

/** The failing tests of a JUnit XML report. `source` names it in errors. */
export async function parseTestReport(bytes: Buffer, source: string): Promise<FailingTest[]> {
  const refuse = (why: string) => new DiffhaloError("bad-test-report", `${source} ${why}`);
  if (bytes.length > MOST_REPORT_BYTES) throw refuse(`is over ${MOST_REPORT_BYTES / 1e6} MB`);
  const text = decodeText(textBytes(bytes) ?? bytes).trim();
  if (text === "") throw refuse("is empty");

  const { XMLParser, XMLValidator } = await import("fast-xml-parser");
  // The parser is lenient, and would read a report that was cut short as one with fewer failures.
  const verdict = XMLValidator.validate(text);
  if (verdict !== true)
    throw refuse(`is not well-formed XML (line ${verdict.err.line}: ${verdict.err.msg.slice(0, 120)})`);
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    removeNSPrefix: true,
    parseTagValue: false,
    alwaysCreateTextNode: true,
    cdataPropName: "#cdata",
    // Only the few values that are kept get decoded, and no entity that the report declares is expanded.
    processEntities: false,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  let root: Element;
  try {
    root = parser.parse(text);
  } catch (error) {
    throw refuse(`cannot be parsed (${describeError(error)})`);
  }
  if (!root.testsuites && !root.testsuite) throw refuse("has no <testsuites> or <testsuite> at its root");
  return failuresIn(root);
}

function failuresIn(suite: Element, outerFile?: string): FailingTest[] {
  const file = textOf(suite, "@file") ?? textOf(suite, "@filepath") ?? outerFile;
  const own = childrenOf(suite, "testcase").flatMap((test) => {
    const [failure] = childrenOf(test, "failure", "error");
    // Node's runner writes a failure for a `todo` test too, though the run passes.
    if (!failure || childrenOf(test, "skipped").some((skip) => skip["@type"] === "todo")) return [];
    // Node's runner, which alone writes this attribute, escapes quotes twice.
    const attribute = (element: Element, key: string) =>
      test["@failure"] ? textOf(element, key)?.replaceAll("&quot;", '"') : textOf(element, key);
    const name = attribute(test, "@name") ?? "";
    const classname = attribute(test, "@classname");
    const trace = contentOf(failure) ?? panicOf(name, suite);
    return {
      // gotestsum makes this test up for a package that fails as a whole. Another package may have a real one.
      name: name === "TestMain" && !classname ? "" : name,
      suite: [classname, attribute(suite, "@name")].filter(Boolean).join(" "),
      file: textOf(test, "@file") ?? file,
      message: attribute(failure, "@message") ?? trace?.split(/\n\s+at /, 1)[0],
      trace,
    };
  });
  return [...own, ...childrenOf(suite, "testsuites", "testsuite").flatMap((inner) => failuresIn(inner, file))];
}

/** go-junit-report leaves a panic in the package's output, where only its stack names the test. */
function panicOf(name: string, suite: Element): string | undefined {
  const [output] = childrenOf(suite, "system-out").map(contentOf);
  const own = `.${name.split("/", 1)[0]}`;
  return output?.startsWith("panic: ") && [`${own}(`, `${own}.func`].some((frame) => output.includes(frame))
    ? output
    : undefined;
}

function childrenOf(element: Element, ...names: string[]): Element[] {
  return names.flatMap((name) => (element[name] as Element[] | undefined) ?? []);
}

/** CDATA is taken as it stands: an `&lt;` in it is what the test printed. */
function contentOf(element: Element): string | undefined {
  const literal = childrenOf(element, "#cdata")
    .map((section) => section["#text"])
    .join("");
  return `${textOf(element, "#text") ?? ""}\n${literal.slice(0, MAX_TRACE)}`.trim() || undefined;
}

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function textOf(element: Element, key: string): string | undefined {
  const raw = String(element[key] ?? "").slice(0, MAX_TRACE);
  const decode = (_: string, name?: string, code?: string) =>
    name ? (ENTITIES[name] ?? "") : String.fromCodePoint(Math.min(0x10ffff, Number(`0${code}`)));
  return raw.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g, decode).trim() || undefined;
}
