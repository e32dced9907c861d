// The HTML report's style sheet, in light and dark colours.

/** Each colour's light and dark value. */
const COLOURS = {
  page: ["#ffffff", "#0d1117"],
  panel: ["#f6f8fa", "#151b23"],
  text: ["#1f2328", "#e6edf3"],
  muted: ["#59636e", "#9198a1"],
  border: ["#d1d9e0", "#3d444d"],
  added: ["#dafbe1", "#12261e"],
  removed: ["#ffebe9", "#2d1619"],
  red: ["#cf222e", "#ff7b72"],
  amber: ["#9a6700", "#e3b341"],
  green: ["#116329", "#7ee787"],
  blue: ["#0550ae", "#79c0ff"],
  navy: ["#0a3069", "#a5d6ff"],
  purple: ["#6639ba", "#d2a8ff"],
  teal: ["#0b6e75", "#56d4dd"],
  pink: ["#bf3989", "#ff9bce"],
};

const scheme = (index: number) =>
  Object.entries(COLOURS)
    .map(([name, values]) => `--${name}: ${values[index]};`)
    .join(" ");

export const styles = () => `
:root { color-scheme: light dark; --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace; ${scheme(0)} }
@media (prefers-color-scheme: dark) { :root { ${scheme(1)} } }
body { max-width: 1120px; margin: 0 auto; padding: 0 16px 48px; background: var(--page); color: var(--text);
  font: 14px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 22px; margin: 24px 0 4px; }
h2 { font-size: 17px; margin: 28px 0 8px; }
a { color: var(--blue); text-decoration: none; }
a:hover { text-decoration: underline; }
code { font: 0.92em var(--mono); }
nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 0 20px; padding: 8px 0;
  background: var(--page); border-bottom: 1px solid var(--border); }
[id] { scroll-margin-top: 72px; }
.muted { color: var(--muted); }
.plus { color: var(--green); }
.minus { color: var(--red); }
.card { margin: 0 0 12px; border: 1px solid var(--border); border-radius: 6px; overflow: clip; }
summary { padding: 6px 12px; background: var(--panel); font-weight: 600; cursor: pointer; }
article { border-top: 1px solid var(--border); padding-bottom: 6px; }
article:target { outline: 2px solid var(--blue); outline-offset: -2px; }
.why { margin: 0; padding: 6px 12px; }
.role-changed { --role: var(--amber); }
.role-definition { --role: var(--blue); }
.role-caller { --role: var(--purple); }
.role-test { --role: var(--green); }
.role-config { --role: var(--pink); }
.role-doc { --role: var(--teal); }
.role-related, .unshown { --role: var(--muted); }
.rest { --role: var(--border); }
.finding { --role: var(--red); }
.badge { padding: 0 7px; border: 1px solid var(--role); border-radius: 10px; color: var(--role); font-size: 12px; white-space: nowrap; }
table { width: 100%; border-spacing: 0; }
.code { font: 12px/1.6 var(--mono); tab-size: 4; }
.code th { width: 6ch; min-width: 6ch; padding: 0 8px 0 0; color: var(--muted); font-weight: 400; text-align: right; vertical-align: top; user-select: none; }
.code td { position: relative; padding: 0 12px 0 2ch; white-space: pre-wrap; }
.code td::before { position: absolute; top: 0; left: 0; }
.added { background: var(--added); }
.added td::before { content: "+"; }
.removed { background: var(--removed); }
.removed td::before { content: "-"; }
.gap { color: var(--muted); }
.list th, .list td { padding: 5px 12px; text-align: left; vertical-align: top; }
.list th { background: var(--panel); white-space: nowrap; }
.list tr + tr td { border-top: 1px solid var(--border); }
.list .number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.bar { width: 45%; }
.bar rect { fill: var(--role); }
.scroll { overflow-x: auto; padding: 8px; }
.scroll svg { display: block; margin: auto; }
figcaption { padding: 6px 12px; background: var(--panel); font-size: 12px; }
.arrow { fill: none; stroke: var(--muted); stroke-width: 1.2; }
.arrow:hover { stroke: var(--text); }
.guess { stroke-dasharray: 4 3; }
marker { fill: var(--muted); }
.box rect { fill: color-mix(in srgb, var(--role) 13%, var(--page)); stroke: var(--role); }
.box.role-changed rect { stroke-width: 2.5; }
.unshown rect { fill: var(--page); stroke: var(--border); }
.box text { fill: var(--text); font: 12px var(--mono); }
.box .place { fill: var(--muted); font-size: 11px; }
.hljs-keyword, .hljs-doctag, .hljs-type { color: var(--red); }
.hljs-title { color: var(--purple); }
.hljs-string, .hljs-regexp { color: var(--navy); }
.hljs-number, .hljs-literal, .hljs-attr, .hljs-meta, .hljs-variable, .hljs-symbol, .hljs-section { color: var(--blue); }
.hljs-built_in { color: var(--amber); }
.hljs-comment { color: var(--muted); }
.hljs-subst { color: var(--text); }
`;
