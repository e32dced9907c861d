// The part of the repository's graph that has been explored. Two fragments keep only their strongest edge.

import { ensure } from "../collections.ts";
import type { EdgeKind, Options } from "../config/options.ts";
import type { Link } from "../resolve/links.ts";
import type { NameIndex } from "../search/name-index.ts";
import type { Fragment } from "../workspace/source-file.ts";
import { isLocal, isType } from "../workspace/symbols.ts";

export interface Edge {
  from: Fragment;
  to: Fragment;
  kind: EdgeKind;
  confidence: number;
  /** For a walk from `from` to `to`. */
  weight: number;
}

/** Whether the source states it, as against a guess from words or history. */
export function isStated({ kind }: Edge): boolean {
  return kind !== "lexical" && kind !== "co-change";
}

/** A name that more files than this mention is a hub. */
const HUB_FILES = 20;
const USUAL_WEIGHTS = { structural: 1, lexical: 0.8 };

export class CodeGraph {
  private readonly outgoing = new Map<Fragment, Map<Fragment, Edge>>();

  constructor(
    private readonly index: NameIndex,
    readonly weights: Options["weights"],
  ) {}

  get nodes(): Fragment[] {
    return [...this.outgoing.keys()];
  }

  get edges(): Edge[] {
    return [...this.outgoing.values()].flatMap((edges) => [...edges.values()]);
  }

  addNode(fragment: Fragment): Map<Fragment, Edge> {
    return ensure(this.outgoing, fragment, () => new Map());
  }

  /** `emphasis` says how much the line matters within its fragment. */
  addLink(link: Link, emphasis = 1): void {
    const { file, line, target, confidence } = link;
    if (isLocal(target)) return;
    const to = target.file.fragmentAt(target.line);
    this.addEdge(file.fragmentAt(line), to, edgeKindOf(link), confidence, emphasis * this.hubFactor(target.name));
  }

  addEdge(from: Fragment | undefined, to: Fragment | undefined, kind: EdgeKind, confidence: number, factor = 1): void {
    if (!from || !to || from === to) return;
    const { language } = from.file;
    const byLanguage = language
      ? (language.weights ?? USUAL_WEIGHTS)[kind === "lexical" ? "lexical" : "structural"]
      : 1;
    const weight = this.weights[kind] * confidence * factor * byLanguage;
    if (weight === 0) return;
    const edges = this.addNode(from);
    this.addNode(to);
    if (weight > (edges.get(to)?.weight ?? 0)) edges.set(to, { from, to, kind, confidence, weight });
  }

  // A hub is judged by the files that mention it. Its edges would not do: they depend on how much was explored.
  private hubFactor(name: string): number {
    return 1 / (1 + Math.log(Math.max(1, this.index.mentions(name).size / HUB_FILES)));
  }
}

function edgeKindOf({ file, line, usage, target }: Link): EdgeKind {
  if (usage === "import") return "import";
  if (usage === "override") return "overrides";
  if (usage === "inherit") return "inherits";
  if (file.isTestAt(line) && !target.file.isTestAt(target.line)) return "test";
  if (usage === "call") return "call";
  if (usage === "write") return "modifies";
  return isType(target) ? "type" : "reference";
}
