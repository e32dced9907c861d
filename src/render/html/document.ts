// Assembles the HTML report: one page with the leads, the graph, the code and the budget.

import { isFindingKind } from "../../config/options.ts";
import type { Result } from "../../report/result.ts";
import { plural } from "../../text/wording.ts";
import { placesToCheck } from "../leads.ts";
import { summaryOf, titleOf } from "../summary.ts";
import { budgetChart } from "./budget.ts";
import { badge, fileCards, placeLink } from "./fragments.ts";
import { type Content, html } from "./html.ts";
import { page } from "./page.ts";
import { picture } from "./picture.ts";
import type { ResultWithGraph } from "./picture-model.ts";

export function renderHtml(context: ResultWithGraph): string {
  const { result } = context;
  const sections = sectionsOf(context).filter(([, , body]) => (Array.isArray(body) ? body.length > 0 : body));
  return page(
    titleOf(result),
    html`<header><h1>${titleOf(result)}</h1><p class="muted">${subtitleOf(result)}</p></header>
<nav>${sections.map(([id, title]) => html`<a href="#${id}">${title}</a>`)}</nav>
<main>${sections.map(([id, title, body]) => html`<section id="${id}"><h2>${title}</h2>\n${body}</section>\n`)}</main>`,
  );
}

function sectionsOf(context: ResultWithGraph): [id: string, title: string, body: Content][] {
  const { result } = context;
  const changed = result.fragments.filter(({ role }) => role === "changed");
  const halo = result.fragments.filter(({ role }) => role !== "changed");
  const omitted = result.omitted.map(({ path, reason }) => [html`<code>${path}</code>`, reason]);
  const commits = result.history.commits.map(({ id, date, subject }) => [
    html`<code>${id.slice(0, 7)}</code>`,
    date,
    subject,
  ]);
  const misses = result.diagnostics.nearMisses.map((miss) => [
    badge(miss.role),
    placeLink(result, miss),
    miss.symbol,
    miss.reason,
  ]);
  return [
    ["findings", "Leads", leads(result)],
    ["graph", "Graph", picture(context)],
    ["change", "Change", fileCards(result, changed)],
    ["history", "Last changed by", table(["Commit", "Date", "Subject"], commits)],
    ["omitted", "Not shown in full", table(["File", "Why"], omitted)],
    ["halo", result.base === null ? "Code" : "Halo", fileCards(result, halo)],
    ["budget", "Budget", budgetChart(result)],
    ["near-misses", "Just missed the cut", table(["Role", "Where", "Definition", "Why it was wanted"], misses)],
  ];
}

function subtitleOf(result: Result): string {
  const { fragments, tokens, budget } = result;
  const summary = summaryOf(result, fragments.filter(({ role }) => role !== "changed").length);
  return `${summary} ${tokens.toLocaleString("en-US")} of ${budget.toLocaleString("en-US")} tokens.`;
}

function leads(result: Result): Content {
  return table(
    ["Kind", "Where", "What"],
    [
      ...placesToCheck(result).map((lead) => [
        html`<span class="badge finding">${lead.kind}</span>`,
        placeLink(result, lead),
        isFindingKind(lead.kind) ? lead.message : `${lead.message} (${Math.round(100 * (lead.confidence ?? 1))}%)`,
      ]),
      ...result.unchecked.map(({ name, files, reason }) => [
        badge("unchecked"),
        plural(files, "file"),
        reason ? html`<code>${name}</code>: ${reason}` : html`Not searched for users of <code>${name}</code>`,
      ]),
    ],
  );
}

function table(headings: string[], rows: Content[][]): Content {
  if (rows.length === 0) return undefined;
  return html`<table class="list card"><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr>
${rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`)}</table>`;
}
