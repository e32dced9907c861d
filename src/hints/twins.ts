// Finds code that still reads as an edited place did: a copy, a sibling override or a parallel branch.

import type { EditSet } from "../change/edit-set.ts";
import { hasLines } from "../change/substance.ts";
import { bestFirst, firstOfEachKey, unique } from "../collections.ts";
import { isImport } from "../languages/line-looks.ts";
import { likeness, type Profile, Profiles, shareIn, weightOf, without, wordyLines } from "../rules/likeness.ts";
import { namesIn } from "../text/words.ts";
import type { Masker } from "../workspace/masker.ts";
import type { SourceFile } from "../workspace/source-file.ts";
import type { HeadText } from "./head-text.ts";
import type { Hint } from "./hint.ts";
import { isReshuffled, type TwoSidedEdit } from "./reshuffle.ts";

const MOST = { edits: 30, editLines: 40, probes: 3, files: 10, fileNames: 12, lineNames: 3, lines: 60, twins: 8 };
const LEAST_LIKENESS = 0.35;

/** An edit, described by what it takes away and what it brings. */
interface ProfiledEdit extends TwoSidedEdit {
  lost: Profile;
  gained: Profile;
}

interface Search {
  edits: EditSet;
  text: HeadText;
  masker: Masker;
  profiles: Profiles;
  rewrites: ProfiledEdit[];
}

export function twinHints(edits: EditSet, text: HeadText, masker: Masker): Hint[] {
  const profiles = new Profiles(text);
  const profileOf = (file: SourceFile, lines: number[]) =>
    profiles.of(lines.slice(0, MOST.editLines).map((line) => file.codeOn(line)));
  const rewrites = edits.files
    .flatMap(({ head, base, substance, change }) =>
      head && base && !change.generated ? substance.filter(hasLines).map((edit) => ({ ...edit, head, base })) : [],
    )
    .filter(({ head, hunk }) => !head.isTestAt(hunk.headStart))
    .slice(0, MOST.edits)
    .map((edit): ProfiledEdit => {
      const [was, is] = [profileOf(edit.base, edit.removed), profileOf(edit.head, edit.added)];
      return { ...edit, lost: without(was, is), gained: without(is, was) };
    });
  return rewrites.flatMap((rewrite) => twinsOf(rewrite, { edits, text, masker, profiles, rewrites }));
}

function twinsOf(rewrite: ProfiledEdit, search: Search): Hint[] {
  const { base, head, hunk } = rewrite;
  const { text, masker } = search;
  // A search for a credential would quote it from a place where nothing marks it as one.
  const probes = probesOf(rewrite, search.profiles).filter((line) => masker.line(base, line) === base.line(line));
  const around = probes.flatMap((line) => [
    line,
    ...wordyLines(base.lines, line, -1),
    ...wordyLines(base.lines, line, 1),
  ]);
  const names = unique([
    head.symbolAt(hunk.headStart)?.name ?? "",
    ...around.flatMap((line) => namesIn(base.line(line))),
  ]);
  const rarest = bestFirst(names.filter(Boolean), (name) => text.rarity(name)).filter(
    (name) => text.filesWith(name).length > 0,
  );
  const things = rarest.slice(0, MOST.fileNames).map((name) => ({
    spellings: [name],
    weight: text.rarity(name) * (probes.some((line) => base.line(line).includes(name)) ? 2 : 1),
  }));
  const paths = unique([head.path, ...text.likeliestFiles(things, MOST.files)]);
  const found = probes.flatMap((probe) => matchesOf(probe, paths, rewrite, search));
  const best = firstOfEachKey(
    bestFirst(found, ({ strength }) => strength),
    ({ path, line }) => `${line} ${path}`,
  );
  return best.slice(0, MOST.twins);
}

/** The lines of base to look for: those that the edit changes most or, for an insertion, its neighbours. */
function probesOf({ base, removed, hunk, lost }: ProfiledEdit, profiles: Profiles): number[] {
  const lines = removed.slice(0, MOST.editLines).filter((line) => /\w/.test(base.line(line)));
  const neighbours = [
    wordyLines(base.lines, hunk.baseStart, -1)[0],
    wordyLines(base.lines, hunk.baseStart + hunk.removed - 1, 1)[0],
  ];
  const probes =
    lines.length > 0 ? bestFirst(lines, (line) => shareIn(lost, profiles.of([base.codeOn(line)]))) : neighbours;
  return probes
    .filter((line): line is number => line !== undefined && !isImport(base.line(line)))
    .slice(0, MOST.probes);
}

function matchesOf(
  probe: number,
  paths: string[],
  rewrite: ProfiledEdit,
  { edits, text, profiles, rewrites }: Search,
): Hint[] {
  const { base, head, hunk, added, removed, lost, gained } = rewrite;
  const sought = profiles.of([base.codeOn(probe)]);
  const lostHere = new Map([...lost].filter(([piece]) => sought.has(piece)));
  const isOwn = (path: string, line: number) =>
    edits.rewrites(path, line) ||
    (path === head.path &&
      line ===
        (probe < hunk.baseStart
          ? hunk.headStart - hunk.baseStart
          : hunk.headStart + hunk.added - hunk.baseStart - hunk.removed) +
          probe &&
      !removed.includes(probe));
  const names = bestFirst(unique(namesIn(base.codeOn(probe))), (name) => text.rarity(name));
  const matches = paths.flatMap((path) => {
    const byName = names.map((name) => text.linesWith(path, name)).filter(({ length }) => length > 0);
    return unique(byName.slice(0, MOST.lineNames).flat())
      .slice(0, MOST.lines)
      .filter((line) => !isOwn(path, line))
      .map((line) => {
        const profile = profiles.of([text.linesOf(path)[line - 1] ?? ""]);
        return { path, line, alike: likeness(sought, profile), old: shareIn(lostHere, profile) };
      })
      .filter(({ alike, old }) => alike + old / 4 >= LEAST_LIKENESS + 0.1 || alike >= LEAST_LIKENESS);
  });
  const isIdleEdit = matches.length > 0 && removed.includes(probe) && isReshuffled(rewrite, probe, edits);
  const peers = rewrites.filter(
    (other) =>
      other !== rewrite &&
      likeness(other.gained, gained) + likeness(other.lost, lost) > (removed.length > 0 && added.length > 0 ? 1 : 0.6),
  ).length;
  return bestFirst(matches, ({ alike, old }) => alike + old / 2)
    .slice(0, 3 * MOST.twins)
    .map(({ path, line, alike, old }): Hint => {
      const lines = text.linesOf(path);
      const [above = 0, below = 0] = [-1, 1].map((step) =>
        likeness(
          profiles.at(base.lines, wordyLines(base.lines, probe, step)),
          profiles.at(lines, wordyLines(lines, line, step)),
        ),
      );
      const reach = 1 + Math.min(6, added.length);
      const done = shareIn(gained, profiles.of(lines.slice(Math.max(0, line - 1 - reach), line + reach)));
      const rivals = matches.filter((other) => other.alike >= alike - 0.05).length;
      const context = (above + below) / 2;
      return {
        kind: "twin",
        from: { file: head, line: added[0] ?? Math.min(hunk.headStart, head.lines.length) },
        path,
        line,
        strength:
          (((2 * alike + 2 * context + old) / 5) * (1 - done / 2) * Math.min(1, 0.4 + weightOf(sought) / 5)) /
          rivals ** 0.15,
        measures: {
          alike,
          old,
          done,
          context,
          leastContext: Math.min(above, below),
          rivals,
          peers,
          weight: weightOf(sought),
          lostWeight: weightOf(lostHere),
          gainedWeight: weightOf(gained),
          added: added.length,
          removed: removed.length,
          isBelow: Number(probe >= hunk.baseStart + hunk.removed),
          isInBody: Number(
            base.symbolAt(probe)?.kind === "function" &&
              (added.length === 0 || head.symbolAt(added[0] ?? 0)?.name === base.symbolAt(probe)?.name),
          ),
          isSameFile: Number(path === head.path),
          isReshuffled: Number(isIdleEdit),
        },
      };
    });
}
