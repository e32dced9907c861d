import type { EditSet } from "../change/edit-set.ts";
import { bestFirst } from "../collections.ts";
import type { EdgeKind } from "../config/options.ts";
import type { FailingTest } from "../files/test-report.ts";
import type { CodeGraph } from "../graph/code-graph.ts";
import { keysOfCode, readersOfKeys } from "../providers/config-keys.ts";
import { type DocLink, documentingSections } from "../providers/docs.ts";
import { namesakeTests } from "../providers/namesake-tests.ts";
import { sharedLiterals } from "../providers/shared-strings.ts";
import { type Place, type Reading, type TextLink, TextSearch } from "../providers/text-search.ts";
import { isReadable } from "../rank/file-features.ts";
import type { Printer } from "../report/printer.ts";
import type { Role, WeightedOffer } from "../select/needs.ts";
import { anchorOf, type Extract, extractsOfUse, holderOf } from "../select/views.ts";
import { indentOf } from "../syntax/blocks.ts";
import { linesFrom } from "../text/lines.ts";
import { clip } from "../text/wording.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { failureOffers } from "./failure-needs.ts";

export interface TextQuestion {
  workspace: Workspace;
  edits: EditSet;
  graph: CodeGraph;
  printer: Printer;
  failingTests: FailingTest[];
}

interface LinkKind<Link extends TextLink> {
  /** When the link is certain. */
  weight: number;
  role: Role;
  verb: string;
  edge?: EdgeKind;
  find(search: TextSearch): Link[];
  extracts(link: Link): Extract[];
}

/** For each kind of link. */
const LIMITS = { parseBytes: 60_000, links: 8 };
const LEAST_CONFIDENCE = 0.2;
const FROM_REMOVED = 0.7;
const MAX_VALUE_LINES = 6;

/** Adds to the graph the links that no compiler sees, and offers their far ends. */
export function linkTexts({ workspace, edits, graph, printer, failingTests }: TextQuestion): WeightedOffer[] {
  const reading: Reading = {
    workspace,
    edits,
    safeLines: (file) => printer.safeLines(file),
    isReadable: (path) => isReadable(path, workspace.bytesOf(path)),
  };
  const offersOf = <Link extends TextLink>(kind: LinkKind<Link>): WeightedOffer[] => {
    const { role, verb, edge } = kind;
    if (edge && graph.weights[edge] === 0) return [];
    const links = workspace.spending(LIMITS.parseBytes, () => kind.find(new TextSearch(reading)));
    return bestFirst(links, ({ confidence }) => confidence)
      .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
      .slice(0, LIMITS.links)
      .map((link, rank) => {
        const { from, to, name, confidence } = link;
        if (edge) graph.addEdge(fragmentAt(from), fragmentAt(to), edge, Math.min(1, confidence));
        const side = from.file.side === "base" && role !== "doc" ? FROM_REMOVED : 1;
        const reason = `${verb} ${clip(printer.safeText(name), 60)}`;
        const symbol = holderOf(to.file.symbolAt(to.line));
        return {
          weight: (kind.weight * confidence * side) / (1 + rank / 8),
          offer: { file: to.file, symbol, role, reason, extracts: kind.extracts(link) },
        };
      });
  };

  const reached = new Set(graph.nodes.map(({ file }) => file.path));
  const tests = (search: TextSearch) => namesakeTests(search, reached);
  const use = ({ to }: TextLink) => extractsOfUse(to.file, to.line);
  return [
    ...failureOffers(workspace, failingTests, printer),
    ...offersOf({ weight: 0.7, role: "related", verb: "reads", edge: "config", find: readersOfKeys, extracts: use }),
    ...offersOf({ weight: 0.5, role: "config", verb: "sets", edge: "config", find: keysOfCode, extracts: ofKey }),
    ...offersOf({
      weight: 0.5,
      role: "related",
      verb: "shares the string",
      edge: "config",
      find: sharedLiterals,
      extracts: use,
    }),
    ...offersOf({
      weight: 0.4,
      role: "doc",
      verb: "documents",
      edge: "documents",
      find: documentingSections,
      extracts: ofSection,
    }),
    ...offersOf({ weight: 0.25, role: "test", verb: "named after", find: tests, extracts: use }),
  ];
}

function fragmentAt({ file, line }: Place) {
  return file.fragmentAt(line);
}

/** The key under its parent or its `[section]`, then with its comment and the start of a nested value. */
function ofKey({ to: { file, line } }: TextLink): Extract[] {
  const section = linesFrom(Math.max(1, line - 200), line).findLast((at) => /^\[.+\]\s*$/.test(file.line(at)));
  const key = [...anchorOf(file, line), ...(section ? [section] : []), line];
  let last = line;
  while (last - line < MAX_VALUE_LINES && indentOf(file.line(last + 1)) > indentOf(file.line(line))) last++;
  const first = /^\s*(#|;|\/\/)/.test(file.line(line - 1)) ? line - 1 : line;
  return [
    { lines: key, strength: last > line ? 0.2 : 0.8 },
    { lines: [...key, ...linesFrom(first, last)], strength: 1 },
  ];
}

function ofSection({ to: { line }, sections, isTitle }: DocLink): Extract[] {
  const [start, end] = sections.around(line);
  if (!isTitle) {
    const heading = sections.isHeading(start) ? [start] : [];
    return [{ lines: [...heading, ...linesFrom(...sections.paragraph(line))], strength: 1 }];
  }
  // A directive may stand just above the heading that it labels.
  const title = end - line < 3 && sections.isHeading(end + 1) && !sections.isHeading(line) ? end + 1 : line;
  const heading = title === line && sections.isHeading(start) ? [start] : [];
  return [
    { lines: [...heading, ...linesFrom(...sections.opening(title, 4))], strength: 0.6 },
    { lines: [...heading, ...linesFrom(...sections.opening(title, 10))], strength: 1 },
  ];
}
