import { ensure } from "../collections.ts";
import type { EdgeKind, Options } from "../config/options.ts";
import { edgeKindOf, type Link } from "../resolve/links.ts";
import type { Fragment } from "../workspace/fragments.ts";
import { isLocal } from "../workspace/symbols.ts";
import type { Workspace } from "../workspace/workspace.ts";

export interface Edge {
  from: Fragment;
  to: Fragment;
  kind: EdgeKind;
  confidence: number;
  /** For a walk from `from` to `to`. */
  weight: number;
}

/** A name that more files than this mention is a hub. */
const HUB_FILES = 20;

/** The part of the repository's graph that has been explored. Two fragments keep their strongest edge. */
export class CodeGraph {
  private readonly outgoing = new Map<Fragment, Map<Fragment, Edge>>();

  constructor(
    private readonly workspace: Workspace,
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
    const byLanguage = from.file.language?.weights[kind === "lexical" ? "lexical" : "structural"] ?? 1;
    const weight = this.weights[kind] * confidence * factor * byLanguage;
    if (weight === 0) return;
    const edges = this.addNode(from);
    this.addNode(to);
    if (weight > (edges.get(to)?.weight ?? 0)) edges.set(to, { from, to, kind, confidence, weight });
  }

  // From the scan, not from degrees: those of a partial graph depend on where it was explored.
  private hubFactor(name: string): number {
    return 1 / (1 + Math.log(Math.max(1, this.workspace.mentions(name).size / HUB_FILES)));
  }
}
