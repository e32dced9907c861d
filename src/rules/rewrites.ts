// Grows each edit into the smallest piece of code that says what was changed: `now` to `current` says nothing, and
// `Time.now` to `Time.current` does.

import type { EditedFile, EditSet } from "../change/edit-set.ts";
import { isLocalName } from "../change/meaning.ts";
import { onlyMovesLineBreaks } from "../change/substance.ts";
import { diffTrees, type Pair, pairsRound, type TreeEdit } from "../change/tree-diff.ts";
import { bestFirst, groupBy, sum } from "../collections.ts";
import { classify } from "../files/classify.ts";
import { languageOf } from "../languages/registry.ts";
import { textTree } from "../syntax/text-tree.ts";
import { ancestry, functionsRound, isStatement, leavesOf, nodesOf, type Tree } from "../syntax/tree.ts";
import { linesFrom } from "../text/lines.ts";
import type { Masker } from "../workspace/masker.ts";
import type { SourceFile } from "../workspace/source-file.ts";

export interface Rewrite {
  base: SourceFile;
  head: SourceFile;
  /** Neighbouring nodes of base. */
  before: Tree[];
  /** All that lie in them, from the one that it grew from. */
  edits: [TreeEdit, ...TreeEdit[]];
  /** Whether it only adds a statement or an item between them, only takes them away, or neither. */
  shape: "inserts" | "deletes" | "replaces";
  /** Its nodes are lines and words, and not a grammar's. */
  isText: boolean;
}

/** A node with more children is a list, of which only a part is taken. */
const MOST_CHILDREN = 9;
/** How far above an inserted statement the locals that it uses are sought. */
const STATEMENTS_ABOVE = 3;

export function rewritesOf(edits: EditSet, masker: Masker): Rewrite[] {
  const all = edits.files.flatMap(rewritesIn);
  const written = new Set(
    nodesOf(all.flatMap(({ edits: own }) => own.flatMap(({ after }) => after))).map(({ hash }) => hash),
  );
  const isOnlyMoved = ({ shape, before }: Rewrite) =>
    shape === "deletes" && before.every(({ hash }) => written.has(hash));
  // A search for a credential would quote it from a place where nothing marks it as one.
  const isMasked = (file: SourceFile, run: Tree[]) => masker.masks(file, run[0]?.line ?? 1, run.at(-1)?.lastLine ?? 0);
  const holdsSecret = ({ base, head, before, edits: own }: Rewrite) =>
    isMasked(base, before) || own.some(({ after }) => isMasked(head, after));
  return all.filter(
    (one) => !one.base.isTestAt((one.before[0] as Tree).line) && !isOnlyMoved(one) && !holdsSecret(one),
  );
}

function rewritesIn({ base, head, treeEdits, substance, change }: EditedFile): Rewrite[] {
  const { kind, isData } = classify(change.path);
  const isUnparsed = !treeEdits && languageOf(change.path);
  if (!base || !head || isUnparsed || change.generated || kind === "test" || isData) return [];
  const inCode = (treeEdits ?? []).filter((edit) => !liesInText(edit) && isOfBehaviour(edit, base));
  const textLines = new Set(
    (treeEdits ?? [])
      .filter(liesInText)
      .flatMap(({ within, after }) =>
        linesFrom((after[0] ?? within.after).line, (after.at(-1) ?? within.after).lastLine),
      ),
  );
  const inText = substance
    .filter((edit) => !onlyMovesLineBreaks(edit, base, head) && (!treeEdits || textLines.has(edit.hunk.headStart)))
    .flatMap(({ hunk: { baseStart, removed, headStart, added } }) =>
      diffTrees({
        before: textTree(base.lines, baseStart - 1, baseStart + removed),
        after: textTree(head.lines, headStart - 1, headStart + added),
      }),
    );
  return [
    ...withoutSwaps(grown(inCode, { base, head, isText: false })),
    ...grown(inText, { base, head, isText: true }),
  ];
}

/** Two pieces of code that trade places, as when a test is turned round, both stay in use. */
function withoutSwaps(rewrites: Rewrite[]): Rewrite[] {
  const keyOf = (...runs: Tree[][]) => JSON.stringify(runs.map((run) => run.map(({ hash }) => hash)));
  const made = new Set(rewrites.flatMap(({ edits }) => edits.map(({ before, after }) => keyOf(before, after))));
  const isUndone = ({ before, after }: TreeEdit) => made.has(keyOf(after, before));
  return rewrites.filter(({ shape, edits }) => shape !== "replaces" || !edits.every(isUndone));
}

/** Inside a string of several lines, or markup that the parser was not shown. */
function liesInText({ within, before, after }: TreeEdit): boolean {
  const isLongText = ({ role, line, lastLine }: Tree) => role === "string" && lastLine > line;
  const isSkipped = [...before, ...after].every(({ kind }) => kind === "text") && within.before.role !== "string";
  return isSkipped || ancestry(within.before).some(isLongText) || [before, after].every((run) => run.some(isLongText));
}

/** What imports, declares or takes a parameter is no fix that other code could share. */
function isOfBehaviour({ within, before, after }: TreeEdit, base: SourceFile): boolean {
  // A definition of the same name has its own owner, and its own users.
  const renames = before.some(({ text, line }) =>
    base.symbolsNamed(text).some((one) => one.standalone && one.line === line),
  );
  const isDeclaration = (node: Tree) =>
    node.role === "import" || node.kind === "directive" || (node.role === "function" && isStatement(node));
  const isInHeading = /parameter/.test(within.before.kind) && before[0]?.field !== "value";
  const isNewMember =
    before.length === 0 &&
    within.before.role === "block" &&
    functionsRound(within.before).length === 0 &&
    within.parent;
  const nodes = [...before, ...after];
  return (
    !renames &&
    !isInHeading &&
    !isNewMember &&
    !nodes.some(isDeclaration) &&
    !ancestry(within.before).some(({ role }) => role === "import")
  );
}

function grown(edits: TreeEdit[], files: Pick<Rewrite, "base" | "head" | "isText">): Rewrite[] {
  const byParent = groupBy(edits, ({ within }) => within.before);
  const taken = new Set<TreeEdit>();
  const windows = edits.map((edit) => ({ edit, before: windowOf(edit, files) }));
  return bestFirst(windows, ({ before }) => sum(before, ({ size }) => size)).flatMap(
    ({ edit, before }): Rewrite | [] => {
      const [first] = before;
      if (!first?.parent || taken.has(edit)) return [];
      const from = first.parent.children.indexOf(first);
      const beside = (byParent.get(first.parent) ?? []).filter(({ at, before: { length } }) =>
        length > 0
          ? from <= at.before && at.before + length <= from + before.length
          : from < at.before && at.before < from + before.length,
      );
      const others = [...beside, ...nodesOf(before).flatMap((node) => byParent.get(node) ?? [])].filter(
        (one) => one !== edit && !taken.has(one),
      );
      for (const one of [edit, ...others]) taken.add(one);
      const lacksCode = (run: Tree[]) => edit.within.before === first.parent && run.every(({ kind }) => !kind);
      const shape = lacksCode(edit.before) ? "inserts" : lacksCode(edit.after) ? "deletes" : "replaces";
      return { ...files, before, shape, edits: [edit, ...others] };
    },
  );
}

function windowOf(edit: TreeEdit, { base, head }: Pick<Rewrite, "base" | "head">): Tree[] {
  const { within, before } = edit;
  const isTelling = (run: Tree[]) => leavesOf(run).some((leaf) => isAnchor(leaf, base));
  const [only] = before;
  if (before.length === 1 && only && only.children.length > 0 && only.role !== "string" && isTelling(before))
    return before;
  if (within.before.role === "block" || within.before.children.length > MOST_CHILDREN) {
    const run = before.some(({ kind }) => kind) ? before : withNeighbours(edit, head);
    if (within.before.role === "block" || isTelling(run)) return run;
  }
  const isWhole = ({ before: node }: Pair) =>
    isStatement(node) || node.role === "catch" || (isTelling([node]) && !isPartOfCall(node));
  const whole = pairsRound(within).find(isWhole);
  return whole ? [whole.before] : [];
}

/** A name that means something outside its function, or a literal with words. */
export function isAnchor(leaf: Tree, file: SourceFile): boolean {
  return leaf.kind !== "" && /[A-Za-z]{2}/.test(leaf.text) && !isLocalName(leaf, file);
}

/** Arguments mean nothing without what is called, and a string or a block nothing without its place. */
function isPartOfCall({ kind, role }: Tree): boolean {
  return /argument|suffix|token_tree/.test(kind) || role === "string" || role === "parentheses" || role === "block";
}

/** What is inserted is known by what stands round it, back to where its locals come from. */
function withNeighbours({ within, before, after, at }: TreeEdit, head: SourceFile): Tree[] {
  const siblings = within.before.children;
  const above = siblings
    .slice(0, at.before)
    .filter(({ kind }) => kind)
    .slice(-STATEMENTS_ABOVE);
  const below = siblings.slice(at.before + before.length).find(({ kind }) => kind);
  const locals = leavesOf(after).flatMap((leaf) => (isLocalName(leaf, head) ? leaf.text : []));
  const source = above.findLast((node) => leavesOf(node).some(({ text }) => locals.includes(text)));
  const first = (within.before.role === "block" ? source : undefined) ?? above.at(-1);
  const from = first ? siblings.indexOf(first) : at.before;
  return siblings.slice(from, below ? siblings.indexOf(below) + 1 : at.before + before.length);
}
