// Takes the checks through a change of any width, and through any number of files that mention a name. They start in
// the halo's workspace, since both need much the same files. When that is full they go on in new ones, and only plain
// data is carried over, so memory does not grow with what has been parsed.

import { type EditSet, editsOf } from "../../../change/edit-set.ts";
import { goneNamesIn } from "../../../change/gone-names.ts";
import { addTo, groupBy, sum, unique } from "../../../collections.ts";
import type { FindingKind } from "../../../config/options.ts";
import type { FileChange } from "../../../repo/file-change.ts";
import { Resolver } from "../../../resolve/resolver.ts";
import { linesFrom } from "../../../text/lines.ts";
import { addressOf, definitionAt } from "../../../workspace/addresses.ts";
import { ALLOWANCES, CHECK_LIMITS } from "../../../workspace/allowances.ts";
import type { SourceFile } from "../../../workspace/source-file.ts";
import { SPENT, type Workspace } from "../../../workspace/workspace.ts";
import type { Lead } from "../../lead.ts";
import { AddedLines } from "./added-lines.ts";
import type { Inquiry, Part, Search, Sought, Suspicion } from "./inquiry.ts";
import { misreadSource } from "./misread.ts";
import { cutShort, SOURCE_KINDS, type Unchecked, unread, unreadUsers } from "./unchecked.ts";

/** For more names than this, one parse of all a file's bodies costs less than one for each name. */
const MANY_NAMES = 40;

export class Inspection {
  private readonly unchecked: Unchecked[] = [];
  private readonly added: AddedLines;
  private workspace: Workspace;
  /** The reading of the workspace's meter at which it is full. */
  private fullAt = 0;

  /** `edits` were read in `home`, to which every finding will belong. */
  constructor(
    private readonly home: Workspace,
    private readonly edits: EditSet,
  ) {
    this.workspace = home;
    this.added = new AddedLines(home, edits);
  }

  /** Reads the whole change, a part at a time. What `read` returns must hold no file or symbol. */
  readChange<T>(read: (part: Part) => T): T[] {
    const { home } = this;
    const moved = home.changes.filter(({ status }) => status === "renamed");
    const fitsHome =
      ![...home.unparsed.values()].includes(SPENT) &&
      sum(moved, (change) => sourceBytes(home, change)) <= 2 * CHECK_LIMITS.workspace;
    return (fitsHome ? [home.changes] : partsOf(home)).map((changes) => {
      if (!fitsHome) this.renew();
      const { workspace } = this;
      return workspace.meter.spend("checkedFile", () => {
        const edits = fitsHome ? this.edits : editsOf(workspace, changes);
        this.added.read(edits);
        const gone = goneNamesIn(edits, workspace);
        const summary = read({ workspace, resolver: new Resolver(workspace), edits, changes, gone });
        const missed = workspace.meter.canOpenMore ? [] : changes.map(({ path }) => [path, SPENT] as const);
        for (const [path, reason] of [...workspace.unparsed, ...missed])
          this.unchecked.push(unread(path, reason, SOURCE_KINDS));
        return summary;
      });
    });
  }

  /** Runs one check, once the change has been read. */
  run(kind: FindingKind, find: (search: Search) => Lead[]): Lead[] {
    if (this.workspace === this.home) this.fullAt = this.home.meter.bytes + CHECK_LIMITS.workspace;
    let inquiry = this.newInquiry();
    let bytesLeft = CHECK_LIMITS.search;
    const filesLeft = new Map<string, number>();
    const allSought: Sought[][] = [];

    const search: Search = (sought, judge) => {
      allSought.push(sought);
      const visits = sought.flatMap((one) => one.paths.map((path) => ({ one, path, findings: [] as Lead[] })));
      // Each file is parsed once, however many of the names it mentions.
      for (const [path, own] of groupBy(visits, (visit) => visit.path)) {
        if (this.workspace.meter.bytes >= this.fullAt) {
          this.renew();
          inquiry = this.newInquiry();
        }
        const { bytes } = this.workspace.meter;
        const judgeAll = (file: SourceFile) => {
          if (own.length > MANY_NAMES) file.reveal(linesFrom(1, file.lines.length));
          const found = own.map(({ one }) => judge(inquiry, file, one).map((suspicion) => leadOf(suspicion, kind)));
          if (own.every(({ one }) => one.isBestEffort)) this.workspace.asked.clear();
          return found;
        };
        const found = bytesLeft > 0 ? this.examine(kind, path, judgeAll) : undefined;
        bytesLeft -= this.workspace.meter.bytes - bytes;
        for (const [index, visit] of own.entries()) {
          if (found) visit.findings = (found[index] ?? []).map((finding) => this.takeHome(finding));
          else addTo(filesLeft, visit.one.name, 1);
        }
      }
      return visits.flatMap(({ findings }) => findings);
    };

    const findings = this.home.meter.spend("placesOfFindings", () => find(search));
    const languages = unique(allSought.flat().flatMap(({ language }) => language ?? []));
    for (const one of unreadUsers(this.home, languages, kind)) this.unchecked.push(one);
    for (const [name, files] of filesLeft) this.unchecked.push(cutShort(name, files, kind));
    return findings;
  }

  /** What could not be examined, once every check has run. */
  finish(): Unchecked[] {
    this.noteMisread();
    return this.unchecked;
  }

  /** Undefined when the allowance ran out: what the file imports would then look absent. */
  private examine(kind: FindingKind, path: string, judge: (file: SourceFile) => Lead[][]): Lead[][] | undefined {
    const { workspace } = this;
    workspace.asked.clear();
    return workspace.meter.spend("checkedFile", () => {
      const file = workspace.open(path);
      const found = file?.language ? judge(file) : [];
      for (const needed of workspace.asked) {
        const reason = workspace.unparsed.get(needed);
        if (reason) this.unchecked.push(unread(needed, reason, [kind]));
      }
      return workspace.meter.canOpenMore ? found : undefined;
    });
  }

  private noteMisread(): void {
    for (const one of misreadSource(this.workspace)) this.unchecked.push(one);
  }

  private renew(): void {
    this.noteMisread();
    this.workspace = this.home.uncached();
    this.fullAt = CHECK_LIMITS.workspace;
  }

  /** Each check has its own resolver, so that it asks again for every file that it needs. */
  private newInquiry(): Inquiry {
    const { workspace, edits, added } = this;
    return { workspace, edits, added, knownDoubts: new Map(), resolver: new Resolver(workspace) };
  }

  /** Past its allowance, home has a file only as text, and the lead then goes without its evidence. */
  private takeHome(lead: Lead): Lead {
    const { home } = this;
    if (this.workspace === home) return lead;
    const atHome = <T extends { file: SourceFile }>(one: T): T => ({
      ...one,
      file: home.openRegardless(one.file.path, one.file.side),
    });
    const { file, line, cause, evidence, patch } = atHome(lead);
    if (home.meter.canOpenMore) file.reveal([line]);
    const same = evidence && definitionAt(home, addressOf(evidence));
    return { ...lead, file, evidence: same, cause: atHome(cause), patch: patch?.map(atHome) };
  }
}

function leadOf(suspicion: Suspicion, kind: FindingKind): Lead {
  const { file, line, cause = { file, line } } = suspicion;
  return { kind, rule: kind, ...suspicion, cause };
}

/** The changed source, in parts that each fit a workspace. */
function partsOf(home: Workspace): FileChange[][] {
  let total = 0;
  const source = home.changes.filter((change) => sourceBytes(home, change) > 0);
  const parts = groupBy(source, (change) => {
    total += sourceBytes(home, change);
    return Math.floor(total / ALLOWANCES.changedFiles);
  });
  return [...parts.values()];
}

/** Of both versions. */
function sourceBytes(home: Workspace, { path, basePath = path }: FileChange): number {
  const isSource = home.languageAt(path) ?? home.languageAt(basePath, "base");
  return isSource ? home.bytesOf(path).length + (home.before.files.get(basePath)?.bytes.length ?? 0) : 0;
}
