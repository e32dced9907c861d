// Holds a change to the `LINT.IfChange` comments of the base, and checks that those it leaves name something.

import { posix } from "node:path";
import { lostPathsIn } from "../../change/lost-paths.ts";
import { ensure } from "../../collections.ts";
import type { FileChange } from "../../repo/file-change.ts";
import { isWithin } from "../../repo/written-path.ts";
import type { Side, Trees } from "../../workspace/trees.ts";
import { type Block, type Fenced, isEdited, readBlocks, THEN_CHANGE } from "./blocks.ts";
import type { Breach } from "./breach.ts";

interface Target {
  /** A file or a folder, from the root. */
  path: string;
  label?: string;
}

/** The changed files that have such a comment on either side. */
export function changesWithComments(trees: Trees): FileChange[] {
  const hasComment = (bytes: Buffer) => bytes.includes(THEN_CHANGE) || bytes.includes("LINT.IfChange");
  return trees.changes.filter(
    ({ path, basePath = path }) => hasComment(trees.bytesOf(basePath, "base")) || hasComment(trees.bytesOf(path)),
  );
}

export class CommentRules {
  private readonly fenced = new Map<string, Fenced>();
  private readonly byBasePath: Map<string | undefined, FileChange>;
  private readonly headPaths: string[];

  /** `paths` are those of both sides. */
  constructor(
    private readonly trees: Trees,
    private readonly paths: string[],
  ) {
    this.byBasePath = new Map(trees.changes.map((change) => [change.basePath, change]));
    const lost = lostPathsIn(trees);
    this.headPaths = paths.filter((path) => !lost.has(path));
  }

  breachesIn(change: FileChange): Breach[] {
    return [...this.unmet(change), ...(this.trees.isKeptByHand(change.path) ? this.faulty(change) : [])];
  }

  /** The targets of the base's edited blocks that did not follow. One that does not exist is left to `faulty`. */
  private unmet({ path, basePath = path, hunks }: FileChange): Breach[] {
    const [before, after] = [this.read(basePath, "base"), this.read(path, "head")];
    return before.blocks
      .filter((block) => isEdited(block, before, after))
      .flatMap(({ first, targets }) =>
        targets.flatMap((written): Breach[] => {
          const target = this.resolve(written, basePath);
          const now = { ...target, path: this.byBasePath.get(target.path)?.path ?? target.path };
          if (this.follows(target) || this.lackOf(now)) return [];
          const hunk = hunks.find(({ baseStart, removed }) => baseStart + removed > first);
          const cause = { path, line: hunk ? hunk.headStart + Math.max(0, first - hunk.baseStart) : first };
          const what = target.label ? `The block "${target.label}"` : now.path;
          const message = `${what} must change too: this change edits a block of ${basePath} whose ${THEN_CHANGE} names it`;
          const place = { path: now.path, line: this.blockAt(now, "head")?.first ?? 1 };
          return [{ place, cause, subject: `${basePath} ${written}`, message }];
        }),
      );
  }

  /** Head's faults, in what the change writes. So the change that mends one has none. */
  private faulty({ path, basePath = path }: FileChange): Breach[] {
    const [before, after] = [this.read(basePath, "base"), this.read(path, "head")];
    const fault = (line: number, subject: string, message: string) => ({ cause: { path, line }, subject, message });
    const halves = (after.unpaired.length > before.unpaired.length ? after.unpaired : []).map((line) =>
      fault(
        line,
        path,
        `This rule is incomplete. Write LINT.IfChange above a block, and ${THEN_CHANGE}(path) below it`,
      ),
    );
    const earlier = new Set(path === basePath ? before.blocks.flatMap(({ targets }) => targets) : []);
    const lacking = after.blocks.flatMap((block) =>
      block.targets.flatMap((written) => {
        const lack =
          (!earlier.has(written) || isEdited(block, after, before)) && this.lackOf(this.resolve(written, path));
        const message = `This ${THEN_CHANGE} names ${written}, but ${lack}. Correct the target, or remove it`;
        return lack ? fault(block.last, written, message) : [];
      }),
    );
    return [...halves, ...lacking];
  }

  /** A path with no leading slash starts at the comment's folder or, as some tools have it, at the root. */
  private resolve(written: string, from: string): Target {
    const [, named = "", label] = /^(.*?)(?:[:#]([\w.-]+))?$/s.exec(written) ?? [];
    const under = (folder: string) => posix.join(folder, named).replace(/\/$/, "");
    const choices =
      named === "" ? [from] : named.startsWith("/") ? [under(".")] : [under(posix.dirname(from)), under(".")];
    const found = choices.find((choice) => this.paths.some((path) => isWithin(choice, path)));
    return { path: found ?? (choices[0] as string), label };
  }

  private follows(target: Target): boolean {
    const isInside = (path?: string) => path !== undefined && isWithin(target.path, path);
    return this.trees.changes.some(({ path, basePath, status, hunks, skipped }) => {
      if (!isInside(path) && !isInside(basePath)) return false;
      const block = this.blockAt(target, "base");
      if (block) return isEdited(block, this.read(target.path, "base"), this.read(path, "head"));
      return hunks.length > 0 || skipped !== undefined || status === "added" || status === "deleted";
    });
  }

  /** Why head has no such target. The labels of a file that was not read are taken on trust. */
  private lackOf(target: Target): string | undefined {
    const { path, label } = target;
    if (!this.headPaths.some((other) => isWithin(path, other))) return `${path} does not exist`;
    const isLacking = label && this.trees.after.files.has(path) && !this.blockAt(target, "head");
    return isLacking ? `${path} has no block that opens with LINT.IfChange(${label})` : undefined;
  }

  private blockAt({ path, label }: Target, side: Side): Block | undefined {
    return label ? this.read(path, side).blocks.find((block) => block.label === label) : undefined;
  }

  private read(path: string, side: Side): Fenced {
    return ensure(this.fenced, `${side} ${path}`, () => readBlocks(path, this.trees.bytesOf(path, side)));
  }
}
