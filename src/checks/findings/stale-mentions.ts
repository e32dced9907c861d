// The check for docs and config that name a definition which no code has any more, or a file that is gone.

import { posix } from "node:path";
import { codeLinesOf } from "../../change/edit-set.ts";
import { lostPathsIn } from "../../change/lost-paths.ts";
import { groupBy } from "../../collections.ts";
import { classify } from "../../files/classify.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Lead } from "../lead.ts";
import { lossOfFile, lossOfName } from "../shared/causes.ts";
import { mentionsIn, namesAny, type OldName, renameMentions } from "../shared/mentions.ts";
import type { Inquiry } from "./inspection/inquiry.ts";

/** A plain word in prose is seldom the symbol. */
const COMPOUND = /[a-z][A-Z]|[A-Za-z]_[A-Za-z]/;
/** Longer config among docs or samples is data that some tool wrote. */
const MOST_SAMPLE_LINES = 1000;

export function staleMentions(gone: OldName[], within: Pick<Inquiry, "workspace" | "edits">): Lead[] {
  const { workspace, edits } = within;
  // A setting that leaves the code may live on, as a variable that the change still writes in config.
  const written = new Set(
    edits.files.flatMap((file) =>
      codeLinesOf(file, "head").flatMap((line) => file.head?.codeOn(line).split(/\W+/) ?? []),
    ),
  );
  const names = [...groupBy(gone, ({ name }) => name)]
    .filter(([name]) => !written.has(name) && isStaleAnywhere(name, workspace))
    .map(([, all]) => together(all));

  return [...names, ...oldPaths(workspace)].flatMap((old) => {
    const { name, path: home, newName } = old;
    return workspace.text.filesWith(name).flatMap((path): Lead | [] => {
      const { kind, format, isData } = classify(path);
      const isRead = (format === "doc" || format === "config") && kind !== "test" && !isData;
      const mentions = isRead ? mentionsIn(path, old, edits, workspace) : [];
      const file = mentions[0] && workspace.openRegardless(path);
      if (!file || (kind === "sample" && file.lines.length > MOST_SAMPLE_LINES)) return [];
      const place = { file, line: mentions[0]?.line ?? 1 };
      // A key in config may belong to a stored format, or to another program.
      const isCertain = format === "doc" && mentions.every((one) => !one.qualifier || namesAny(one, old.owners));
      return {
        kind: "stale-mention",
        rule: "stale-mention",
        ...place,
        cause: (name === home ? lossOfFile(home, within) : lossOfName(name, home, within)) ?? place,
        subject: name,
        message: `${name} is named here, but ${newName ? `was renamed to ${newName}` : "no longer exists"}`,
        patch: isCertain ? renameMentions(file, mentions, old) : undefined,
      };
    });
  });
}

/** Whether the name is telling and no code has it, so that it needs no owner beside it to be stale. */
export function isStaleAnywhere(name: string, workspace: Workspace): boolean {
  return COMPOUND.test(name) && !workspace.text.filesWith(name).some((path) => workspace.languageAt(path));
}

/** Several definitions of one name may go, such as a method and its overrides. */
function together([first, ...others]: OldName[]): OldName {
  const { owners, newName, ...rest } = first as OldName;
  return {
    ...rest,
    owners: [...owners, ...others.flatMap((other) => other.owners)],
    newName: others.every((other) => other.newName === newName) ? newName : undefined,
  };
}

function oldPaths(workspace: Workspace): OldName[] {
  const lost = [...lostPathsIn(workspace).keys()].filter((path) => path.includes("/"));
  const namesakes = groupBy(lost.length > 0 ? workspace.after.files.keys() : [], (path) => posix.basename(path));
  return lost
    .filter((path) => !namesakes.get(posix.basename(path))?.some((other) => `/${other}`.endsWith(`/${path}`)))
    .map((path) => ({ name: path, path, owners: [] }));
}
