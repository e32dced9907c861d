// Says why a path is not read, for whoever asks for it by name.

import { isWithin } from "../repo/written-path.ts";
import { exclusionFor, type OpenChange } from "./open.ts";

/** Undefined for a path that is read, or that only does not exist. */
export function whyUnread({ workspace, options }: OpenChange, place: string): string | undefined {
  return [...workspace.after.unread].find(([path]) => isWithin(path, place))?.[1] ?? exclusionFor(options)(place);
}
