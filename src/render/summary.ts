// What a context says of itself. A reviewer who reads "checked" looks less hard, so it says only what was not looked at.

import { sum } from "../collections.ts";
import type { Result, ResultFile } from "../report/result.ts";
import { plural } from "../text/wording.ts";

type Summarised = Pick<Result, "base" | "files" | "stop" | "checked" | "history">;

const hasLines = ({ added, removed }: ResultFile) => added + removed > 0;

export function titleOf({ base, head }: Pick<Result, "base" | "head">): string {
  const at = head?.slice(0, 7);
  return base === null
    ? `Context at ${at ?? "the working tree"}`
    : `Context for ${base.slice(0, 7)}..${at ?? "working tree"}`;
}

/** `haloSize` counts the fragments outside the diff. */
export function summaryOf({ base, files, stop, checked, history }: Summarised, haloSize: number): string {
  if (base !== null && files.length === 0) return "No changes.";
  const isCut = stop === "budget" || stop === "fragment-limit";
  const fragments = `${plural(haloSize, "fragment")}${isCut ? ", and more did not fit" : ""}`;
  const lines = `+${sum(files, ({ added }) => added)} -${sum(files, ({ removed }) => removed)}`;
  const sentences =
    base === null
      ? [haloSize > 0 || isCut ? `${fragments}.` : "No code was found."]
      : [
          `${plural(files.length, "file")} changed (${lines}${files.every(hasLines) ? "" : " in those compared"}).`,
          (haloSize > 0 || isCut) && `The halo samples the unchanged code that this uses or may break: ${fragments}.`,
          checked && notLookedAt(checked, files),
        ];
  const shallow = history.shallow && `Shallow clone: ${plural(history.window, "commit")} of history.`;
  return [...sentences, shallow].filter(Boolean).join(" ");
}

function notLookedAt(checked: NonNullable<Result["checked"]>, files: ResultFile[]): string {
  const { parsed, asText, unsearched, twinsUnsearched } = checked;
  if (parsed + asText.length === 0) return files.every(hasLines) ? "No code or setting changes." : "";
  const parts = [
    asText.length > 0 && `the syntax of ${plural(asText.length, "file")}`,
    unsearched > 0 && `some users of ${plural(unsearched, "definition")}`,
    twinsUnsearched && "some copies of the edited code",
    "whether the change works",
  ];
  return `Not looked at: ${parts.filter(Boolean).join("; ")}.`;
}
