// Leads for names that no compiler checks: one that the change ends and code still uses, one that nothing declares, and
// one whose ends no longer agree. They are read from text, so they are never findings.

import type { Change } from "../change/change.ts";
import type { EditedFile } from "../change/edit-set.ts";
import { bestFirst, firstOfEachKey, groupBy } from "../collections.ts";
import { isTestPath } from "../files/classify.ts";
import { columns, tables } from "../names/families/tables.ts";
import { foldSingular, type Misfit, type Site, titleOf } from "../names/family.ts";
import { lexemesOf } from "../text/lexemes.ts";
import { columnsOf, namesIn } from "../text/words.ts";
import type { Place } from "../workspace/source-file.ts";
import { replaceWord, type Splice } from "../workspace/splice.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { missingMigrations } from "./broken-names/missing-migrations.ts";
import type { Lead, LeadKind } from "./lead.ts";

const LEAST_FIT = 0.6;
const FILES_FOR_A_NAME = 2;
const MISFITS: LeadKind[] = ["leftover", "affected-caller"];

/** Gives nothing where a site's file cannot be opened. */
type Raise = (kind: LeadKind, at: Site, cause: Site, message: string, fixes?: Fix[]) => Lead[];
type Fix = Pick<Misfit, "site" | "swap">;

export function brokenNames(change: Change, workspace: Workspace): Lead[] {
  const raise: Raise = (kind, at, from, message, fixes = []) => {
    const [place, cause] = [at, from].map((site) => placeOf(site, change, workspace));
    if (!place || !cause) return [];
    const rule = MISFITS.includes(kind) ? `misfit-${kind}` : kind;
    return [{ kind, rule, ...place, cause, subject: from.name, message, patch: patchOf(place, fixes) }];
  };
  const leads = workspace.meter.spend("namedLinks", () => [
    ...stillUsed(change, raise),
    ...misfits(change, raise),
    ...undeclared(change, raise),
    ...missingMigrations(change, workspace).flatMap(({ site, message }) =>
      raise("missing-migration", site, site, message),
    ),
  ]);
  return change.names.search.isExhausted ? [] : leads;
}

function stillUsed({ names: { search, ended } }: Change, raise: Raise): Lead[] {
  const endedTables = new Set(ended.filter(({ family }) => family === tables).map(({ name }) => foldSingular(name)));
  // The columns of a table that is gone need no leads of their own.
  const isWithTable = ({ family, within = "" }: Site) => family === columns && endedTables.has(foldSingular(within));
  return ended
    .filter((gone) => !isWithTable(gone))
    .flatMap((gone) => {
      const { family, successor } = gone;
      // A migration's declaration stays on record. It counts again only if it comes after the removal.
      const stands = (site: Site) =>
        !site.isHistory || (gone.end === "removal" ? site.path === gone.path && site.line > gone.line : !gone.isModel);
      const isOrphan = (use: Site) =>
        !use.isHistory &&
        search.fit(gone, use) >= LEAST_FIT &&
        !family.mayOutlive?.(use, search, gone) &&
        !search
          .declarationsOf(use)
          .some(({ site, confidence }) => stands(site) && !(family.hasRivals && confidence < search.fit(gone, use)));
      const orphans = bestFirst(search.candidatesFor(gone).filter(isOrphan), ({ path }) => Number(!isTestPath(path)));
      const fate = successor ? `renames to ${successor.name}` : "removes";
      const message = `still ${family.verb} the ${titleOf(gone)}, which this change ${fate}`;
      const fixOf = (site: Site): Fix => {
        const text = successor && family.respell?.(site, gone, successor);
        return { site, swap: text ? { old: site.name, text } : undefined };
      };
      return [...groupBy(orphans, ({ path }) => path).values()]
        .slice(0, FILES_FOR_A_NAME)
        .flatMap((own) =>
          raise("dangling-name", bestFirst(own, ({ line }) => -line)[0] as Site, gone, message, own.map(fixOf)),
        );
    });
}

function misfits({ names: { search, edited } }: Change, raise: Raise): Lead[] {
  return edited.flatMap(({ site: now, earlier }) =>
    (now.family.misfits?.(now, earlier, search) ?? []).flatMap((misfit) =>
      raise(misfit.isLeftover ? "leftover" : "affected-caller", misfit.site, now, misfit.message, [misfit]),
    ),
  );
}

/** Only if each use is the one spelling of its name on its line. */
function patchOf({ file }: Place, fixes: Fix[]): Splice[] | undefined {
  const splices = firstOfEachKey(fixes, ({ site }) => site.line).map(({ site: { line }, swap }) => {
    const [column, ...others] = swap ? columnsOf(swap.old, file.line(line)) : [];
    return swap && column !== undefined && others.length === 0
      ? replaceWord({ file, line }, column, swap.old, swap.text)
      : undefined;
  });
  return splices.length > 0 && splices.every((splice) => splice !== undefined) ? splices : undefined;
}

function undeclared({ names: { search, used }, edits }: Change, raise: Raise): Lead[] {
  // The change may declare it through a helper of the project's own, which no family reads.
  const mayBeDeclaredInDiff = ({ name, path }: Site) => {
    const word = namesIn(name.replace(/\{[^}]*\}|:\w+/g, "")).at(-1) ?? name;
    const writesIt = ({ head, added }: EditedFile) =>
      head?.language &&
      [...added].some(
        (line) =>
          lexemesOf([head.codeOn(line)]).some((one) => /^["'`]/.test(one) && namesIn(one).includes(word)) &&
          !used.some((use) => !use.isLoose && use.path === head.path && use.line === line),
      );
    return edits.files.some((file) => file.change.path !== path && !isTestPath(file.change.path) && writesIt(file));
  };
  return used
    .filter((use) => !use.isLoose && !isTestPath(use.path) && use.family.isMissing)
    .filter((use) => search.declarationsOf(use).length === 0 && use.family.isMissing?.(use, search))
    .filter((use) => !mayBeDeclaredInDiff(use))
    .flatMap((at) =>
      raise("unknown-name", at, at, `${at.family.verb} the ${titleOf(at)}, of which no declaration was found`),
    );
}

/** In head, unless the file is gone. A removed line is known by the line that now stands in its place. */
function placeOf({ path, side, line }: Site, { edits }: Change, workspace: Workspace): Place | undefined {
  const head = workspace.openRegardless(path);
  if (side === "head" || !head) {
    const file = head ?? workspace.openRegardless(path, "base");
    return file && { file, line };
  }
  const hunk = edits.fileAt(path)?.change.hunks.findLast(({ baseStart }) => baseStart <= line);
  return { file: head, line: Math.max(1, Math.min(hunk?.headStart ?? line, head.lines.length)) };
}
