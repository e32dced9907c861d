// The HTML report's chart of how the token budget was spent.

import { groupBy, sum } from "../../collections.ts";
import type { Result } from "../../report/result.ts";
import { countTokens } from "../../text/tokens.ts";
import { plural } from "../../text/wording.ts";
import { badge, roleClass } from "./fragments.ts";
import { type Html, html } from "./html.ts";

/** Tokens of code by role. The rest of the Markdown's exact size is its headings, reasons and findings. */
export function budgetChart({ fragments, tokens, budget }: Result): Html {
  const counted = Array.from(
    groupBy(fragments, ({ role }) => role),
    ([role, own]) => ({
      role,
      fragments: own.length,
      tokens: sum(own, ({ patch, text }) => countTokens(patch ?? text)),
    }),
  );
  // Texts counted apart can come to a little more than they do together.
  const countedApart = sum(counted, (part) => part.tokens);
  const scale = Math.min(1, tokens / Math.max(1, countedApart));
  const code = counted.map((part) => ({ ...part, tokens: Math.floor(part.tokens * scale) }));
  const row = (label: Html | string, note: string, size: number, kind: string) =>
    html`<tr><td>${label} <span class="muted">${note}</span></td><td class="number">${size.toLocaleString("en-US")}</td>
<td class="number">${Math.round((100 * size) / budget)}%</td>
<td class="bar"><svg width="100%" height="10" aria-hidden="true">
<rect class="${kind}" width="${((100 * size) / budget).toFixed(1)}%" height="10" rx="2"/></svg></td></tr>\n`;
  return html`<table class="list card"><tr><th>Spent on</th><th class="number">Tokens</th><th class="number">Share</th><th></th></tr>
${code.map((part) => row(badge(part.role), plural(part.fragments, "fragment"), part.tokens, roleClass(part.role)))}
${row("Headings, reasons, findings", "", tokens - sum(code, (part) => part.tokens), "rest")}
${row("Unspent", "", budget - tokens, "rest")}</table>`;
}
