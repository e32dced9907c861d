// The HTML report's code: a card for each file, holding its fragments, and the links that point to them.

import { groupBy } from "../../collections.ts";
import type { Row, Run } from "../../report/page.ts";
import { describePlace, type ReportedPlace } from "../../report/place.ts";
import type { Result, ResultFile, ResultFragment } from "../../report/result.ts";
import { highlight } from "./highlight.ts";
import { type Html, html } from "./html.ts";
import { runsOf } from "./rows.ts";

const ROLES = ["changed", "definition", "caller", "test", "config", "doc"];
const ROW_CLASSES: Record<Row["mark"], string> = { " ": "same", "+": "added", "-": "removed", fold: "gap" };

export function roleClass(role = ""): string {
  return `role-${ROLES.includes(role) ? role : "related"}`;
}

export function badge(role: string): Html {
  return html`<span class="badge ${roleClass(role)}">${role}</span>`;
}

export function htmlIdOf(result: Result, fragment: ResultFragment): string {
  return `f${result.fragments.indexOf(fragment) + 1}`;
}

interface Place extends ReportedPlace {
  side?: string;
}

export function fragmentAt(
  { fragments }: Result,
  { path, line, cell, side = "head" }: Place,
): ResultFragment | undefined {
  return fragments.find(
    (it) =>
      it.path === path && it.side === side && it.cell === cell && it.ranges.some(([a, b]) => a <= line && line <= b),
  );
}

/** `path:line`, as a link where the page shows that line. */
export function placeLink(result: Result, place: Place): Html {
  const fragment = fragmentAt(result, place);
  const label = html`<code>${describePlace(place)}</code>`;
  return fragment ? html`<a href="#${htmlIdOf(result, fragment)}">${label}</a>` : label;
}

export function fileCards(result: Result, fragments: ResultFragment[]): Html[] {
  return Array.from(
    groupBy(fragments, ({ path }) => path),
    ([path, own]) => {
      const file = own[0]?.role === "changed" ? result.files.find((it) => it.path === path) : undefined;
      return html`<details class="card" open><summary><code>${path}</code>${file && fileNotes(file)}</summary>
${own.map((fragment) => fragmentBlock(result, fragment))}</details>\n`;
    },
  );
}

function fileNotes({ status, previousPath, added, removed, note }: ResultFile): Html {
  const notes = [status !== "modified" && status, previousPath && `from ${previousPath}`, note].filter(Boolean);
  return html` <span class="plus">+${added}</span> <span class="minus">−${removed}</span> <span class="muted">${notes.join(" ")}</span>`;
}

function fragmentBlock(result: Result, fragment: ResultFragment): Html {
  const { role, symbol, reason, cell, side, redacted, truncated, path } = fragment;
  const notes = [
    reason !== role && reason,
    cell && `cell ${cell}`,
    side === "base" && "line numbers are base's",
    redacted && "redacted",
    truncated && "a long line is cut",
  ];
  const gap = html`<tr class="gap"><th>⋮</th><td></td></tr>`;
  return html`<article id="${htmlIdOf(result, fragment)}">
<p class="why">${badge(role)} ${symbol && html`<b>${symbol}</b>`} <span class="muted">${notes.filter(Boolean).join(" · ")}</span></p>
<table class="code">${runsOf(fragment).map((run, index) => [index > 0 && gap, rowsOf(run, path)])}</table></article>\n`;
}

export function rowsOf(run: Run, path: string): Html[] {
  // Each side is coloured apart, so that a quote which only one of them opens does not spill.
  const coloured = new Map<Row, Html | undefined>();
  for (const own of run.some(({ mark }) => mark === "-") ? ["-", "+"] : ["+"]) {
    const rows = run.filter(({ mark }) => mark === own || mark === " ");
    const texts = rows.map(({ text }) => text);
    const lines = highlight(texts, path);
    for (const [index, row] of rows.entries()) coloured.set(row, lines[index]);
  }
  return run.map(
    (row) =>
      html`<tr class="${ROW_CLASSES[row.mark]}"><th>${row.line || ""}</th><td>${coloured.get(row) ?? row.text}</td></tr>\n`,
  );
}
