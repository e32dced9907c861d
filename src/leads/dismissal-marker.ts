// The marker with which a comment in the code dismisses a lead for good.

import type { Place } from "../workspace/source-file.ts";

const MARKER = /\bdiffhalo[-: ] ?(dismiss|ignore)\b/i;
const COMMENT_START = /\/\/|\/\*|#|--|;|%|^\s*\*/;

/** Whether the line has the marker in its comment, or stands under a line that is only such a comment. */
export function isMarkedDismissed({ file, line }: Place): boolean {
  const beforeMarker = (at: number) => {
    const start = file.line(at).search(MARKER);
    const before = start < 0 ? "" : file.line(at).slice(0, start);
    // Where a parser knows the comments, a marker that is left in the code lies in a string.
    return COMMENT_START.test(before) && !(file.language && MARKER.test(file.codeOn(at))) ? before : undefined;
  };
  return beforeMarker(line) !== undefined || /^\W+$/.test(beforeMarker(line - 1) ?? "");
}
