import { MAX_COMMAND_LENGTH } from "./command.ts";

/** What follows `/context` on the first line that it starts, outside quotes, code and HTML comments. */
export function commandIn(body: string): string | undefined {
  let closes: RegExp | undefined;
  for (const line of body.replace(/^\ufeff/, "").split(/\r\n?|\n/)) {
    if (closes) {
      if (closes.test(line)) closes = undefined;
      continue;
    }
    const command = /^ {0,3}\/context(?:\s(.*))?$/is.exec(line);
    if (command) return (command[1] ?? "").trim().slice(0, MAX_COMMAND_LENGTH + 1);
    closes = endOfBlockOpenedBy(line);
  }
  return undefined;
}

function endOfBlockOpenedBy(line: string): RegExp | undefined {
  // Anyone can comment, and the app reads it while answering the webhook, so no pattern here may be quadratic.
  const fence = /^ {0,3}(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1];
  if (fence) return new RegExp(`^ {0,3}${fence[0]}{${fence.length},}\\s*$`);
  // A quote runs on into the lines below it, until a blank one.
  if (/^ {0,3}>.*[^>\s]/.test(line)) return /^[\s>]*$/;
  if (line.lastIndexOf("<!--") > line.lastIndexOf("-->")) return /-->/;
  return /<(pre|blockquote)\b/i.test(line) && !/<\/(pre|blockquote)>/i.test(line) ? /<\/(pre|blockquote)>/i : undefined;
}
