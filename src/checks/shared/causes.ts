// Finds the changed line that a lead gives as its cause: in head, unless its file is gone.

import type { EditedFile, EditSet } from "../../change/edit-set.ts";
import { linesFrom } from "../../text/lines.ts";
import { wholeWord } from "../../text/words.ts";
import type { CodeSymbol, Place } from "../../workspace/source-file.ts";
import type { Inquiry } from "../findings/inspection/inquiry.ts";

type Within = Pick<Inquiry, "edits" | "workspace">;

export function editedSignature({ file, line, signatureEnd }: CodeSymbol, edits: EditSet): Place {
  return { file, line: linesFrom(line, signatureEnd).find((at) => edits.touches(file, at)) ?? line };
}

/** The start of a file that the change moved away from `path`, or deleted. */
export function lossOfFile(path: string, { workspace }: Within): Place | undefined {
  if (workspace.after.files.has(path)) return undefined;
  const moved = workspace.changes.find(({ status, basePath }) => status === "renamed" && basePath === path);
  const file = moved ? workspace.openRegardless(moved.path) : workspace.openRegardless(path, "base");
  return file && { file, line: 1 };
}

/** Where the change removed a line with this name, in the file that had the name if it can be. */
export function lossOfName(name: string, path: string, within: Within): Place | undefined {
  const { edits } = within;
  // PHP writes a field with a sign before its name.
  const named = new RegExp([name, `$${name}`].map(wholeWord).join("|"));
  const removalIn = ({ head, base, change }: EditedFile): Place | undefined => {
    for (const { baseStart, removed, headStart } of base ? change.hunks : []) {
      const line = linesFrom(baseStart, baseStart + removed - 1).find((at) => named.test(base?.line(at) ?? ""));
      if (line && head) return { file: head, line: Math.max(1, Math.min(headStart, head.lines.length)) };
      if (line && base) return { file: base, line };
    }
    return undefined;
  };
  const home = edits.fileAt(path);
  const atHome = (home && removalIn(home)) ?? lossOfFile(path, within);
  const other = atHome ? undefined : edits.files.find(removalIn);
  return other ? removalIn(other) : atHome;
}
