// The check that what the change wrote or moved resolves in head: files, packages and names.

import { groupBy } from "../../collections.ts";
import { placeKey } from "../../workspace/source-file.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Lead } from "../lead.ts";
import { lossOfName } from "../shared/causes.ts";
import type { FindingCheck, Search } from "./inspection/inquiry.ts";
import { droppedImport } from "./unresolved/dropped-imports.ts";
import { missingExport } from "./unresolved/missing-exports.ts";
import { missingFile } from "./unresolved/missing-files.ts";
import { unlistedPackage } from "./unresolved/unlisted-packages.ts";
import { type WithdrawnName, type Written, withdrawnIn, writtenIn } from "./unresolved/written.ts";

export const unresolved: FindingCheck<{ written: Written[]; withdrawn: WithdrawnName[] }> = {
  kind: "dangling-reference",
  read: (part) => [{ written: writtenIn(part), withdrawn: withdrawnIn(part) }],
  seek(parts, search, workspace, usesOfRemoved) {
    const written = parts.flatMap((part) => part.written);
    const withdrawn = parts.flatMap((part) => part.withdrawn);
    const leads = [...unresolvedInWritten(written, search), ...usesOfWithdrawn(withdrawn, workspace, search)];
    // What the change removed explains a line best.
    const explained = new Set(usesOfRemoved.map(placeKey));
    return leads.filter((lead) => !explained.has(placeKey(lead)));
  },
};

function unresolvedInWritten(written: Written[], search: Search): Lead[] {
  const sought = written.map((one) => ({ ...one, name: one.path, paths: [one.path] }));
  return search(sought, (inquiry, file, { imports, taken, dropped }) => {
    file.reveal([...imports, ...taken].map(({ line }) => line));
    const references = taken.flatMap(({ name, line }) => file.referencesOn(line).filter((use) => use.name === name));
    return [
      ...imports.flatMap((one) => missingFile(inquiry, file, one) ?? unlistedPackage(inquiry, file, one) ?? []),
      ...references.flatMap((reference) => missingExport(inquiry, file, reference) ?? []),
      ...dropped.flatMap((one) => droppedImport(inquiry, file, one) ?? []),
    ];
  });
}

/** The users of names that a module has stopped passing on. */
function usesOfWithdrawn(withdrawn: WithdrawnName[], workspace: Workspace, search: Search): Lead[] {
  const sought = [...groupBy(withdrawn, ({ name, path }) => `${name} ${path}`).values()].flatMap(([one]) =>
    one ? { ...one, paths: workspace.kinMentioning(one.name, one.language) } : [],
  );
  return search(sought, (inquiry, file, { name, path }) =>
    file.referencesTo(name).flatMap((reference) => {
      const lead = missingExport(inquiry, file, reference, path);
      const wildcard = file.language?.wildcardText ?? name;
      return lead ? { ...lead, cause: lossOfName(wildcard, path, inquiry) } : [];
    }),
  );
}
