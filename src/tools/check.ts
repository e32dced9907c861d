// `check`: what a change may have forgotten.

import * as z from "zod";
import { diffCheck } from "../engine.ts";
import { placesToCheck } from "../render/leads.ts";
import { placeLine } from "../render/place-lines.ts";
import { uncheckedWarnings } from "../report/failures.ts";
import { clip, plural } from "../text/wording.ts";
import type { DiffRequest } from "../workspace/open.ts";
import { listing, offset } from "./listing.ts";
import { lineAndPatch } from "./shown-patch.ts";
import { defineTool, type Tool } from "./tool.ts";
import { showPath } from "./visible-tree.ts";

const UNCOMMITTED = "HEAD";
const MAX_NOTE_LENGTH = 600;

const CHECK = {
  name: "check",
  description:
    "List what the uncommitted work may have forgotten: callers of a changed signature, uses of a removed name, a " +
    "copy that was not changed with its twin. A certain fix comes as a patch. Call it after editing. It runs no " +
    "tests and no compiler.",
  shape: {
    range: z.string().optional().describe("Another change: `main` is all work since main, `A^!` one commit."),
    offset,
  },
};

export function check(request: DiffRequest): Tool {
  return defineTool(CHECK, async (args) => {
    const range = args.range || request.range || UNCOMMITTED;
    const { report, checked } = await diffCheck({ ...request, range, isOffline: true });
    const { unchecked, moreLeads, warnings } = report.result;
    const files = checked.workspace.changes;
    if (files.length === 0)
      return range === UNCOMMITTED ? "Nothing is uncommitted. Give a range to check commits." : "Nothing changed.";
    const places = placesToCheck(report.result).map((place) => lineAndPatch(placeLine(place), place));
    const notes = [
      `${plural(places.length, "place")} to check after changes to ${plural(files.length, "file")}.`,
      ...(moreLeads.length > 0 ? ["Weaker leads show once these are dealt with."] : []),
      ...uncheckedWarnings(unchecked, showPath),
      ...(warnings.length > 0 ? [warnings.join(" ")] : []),
    ];
    const summary = notes.map((note) => clip(note, MAX_NOTE_LENGTH)).join("\n");
    return listing(
      summary,
      places.map((text) => ({ text })),
      args.offset,
    );
  });
}
