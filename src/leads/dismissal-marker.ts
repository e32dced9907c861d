// The marker with which a comment in the code dismisses a lead for good.

import { isBreak, LEAD_KINDS, type Lead } from "../checks/lead.ts";

const MARKER = /\bdiffhalo[-: ] ?(dismiss|ignore)\b/i;
const NAMED_KINDS = new RegExp(`^([\\s,:]+(${LEAD_KINDS.join("|")})\\b)+`);
const COMMENT_START = /\/\/|\/\*|#|--|;|%|^\s*\*/;

/**
 * Whether the line has the marker in its comment, or stands under a line that is only such a comment. A marker that names
 * kinds hides only those. One that names none was written for some earlier lead, so it hides no break.
 */
export function isMarkedDismissed(lead: Lead): boolean {
  const { file, line } = lead;
  const covers = (at: number, before: RegExp) => {
    const [code = "", , words] = file.line(at).split(MARKER);
    if (words === undefined || !COMMENT_START.test(code) || !before.test(code)) return false;
    // Where a parser knows the comments, a marker that is left in the code lies in a string.
    if (file.language && MARKER.test(file.codeOn(at))) return false;
    const named = NAMED_KINDS.exec(words)?.[0].split(/[\s,:]+/);
    return named ? named.includes(lead.kind) : !isBreak(lead);
  };
  return covers(line, /./) || covers(line - 1, /^\W+$/);
}
