import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{exhibitsOf}from"./chunk-JCGN7EYO.js";import{asidesOf,headingOf,periodOf,sectionsOf,stopOf,verdictLines}from"./chunk-LKZURPG2.js";import{Html,html,page,rowsOf}from"./chunk-J2ZQ3KAT.js";import"./chunk-MBVBSZ7R.js";import"./chunk-DOGTA5BU.js";import"./chunk-KLJF7EYJ.js";import{describePlace}from"./chunk-SLXGNINJ.js";import"./chunk-7M6PYRTM.js";import"./chunk-O5GWT3Q7.js";import{placesToCheck}from"./chunk-W22KJOP2.js";import"./chunk-SFVX66EQ.js";
import"./chunk-Q6E6NYMC.js";import{isFindingKind}from"./chunk-PBVWYHTE.js";import"./chunk-XSWGLV5S.js";import"./chunk-EXLVJQIU.js";import"./chunk-U2JWUTWE.js";import"./chunk-OKO356JH.js";import"./chunk-GHJRS3LX.js";import"./chunk-7P5U5X5J.js";import"./chunk-TM6KBUYQ.js";import"./chunk-XUAAXBB7.js";import"./chunk-VCJMPI2V.js";import"./chunk-K4HVYLG7.js";import"./chunk-IBKDL5GZ.js";import"./chunk-3OAGAFOR.js";import"./chunk-FOMLXHQN.js";
import"./chunk-QZHJCKBD.js";var STYLES=`
body { max-width: 920px; }
h1 { line-height: 1.25; margin-bottom: 8px; }
header p { margin: 4px 0; }
.note { padding: 2px 10px; border-left: 3px solid var(--amber); }
.why { padding: 8px 12px; }
.why code, .asides code, header code { padding: 1px 4px; border-radius: 4px; background: color-mix(in srgb, var(--muted) 16%, transparent); }
.why .where { padding: 0; background: none; font-weight: 600; }
.stop { color: var(--red); border-top: 1px solid var(--border); }
.asides { border-top: 1px solid var(--border); padding: 6px 12px; }
summary .muted { font-weight: 400; }
figure { margin: 0 12px 6px; border: 1px solid var(--border); border-radius: 6px; overflow: clip; }
figcaption { padding: 2px 8px; color: var(--muted); }
.stamp { color: var(--muted); white-space: nowrap; font-variant-numeric: tabular-nums; }
.lines { padding: 0; list-style: none; }
.lines li { display: flex; gap: 0 12px; padding: 5px 12px; }
.lines li + li { border-top: 1px solid var(--border); }
.lines .asides { border: 0; padding: 0; color: var(--muted); }
@media (max-width: 600px) { .lines li { flex-direction: column; } .code th { width: 4ch; min-width: 4ch; white-space: nowrap; } }
`;function replayPage(replay){let[headline,...verdict]=verdictLines(replay),{spoken,silent,failed}=sectionsOf(replay),section=(title,body2)=>body2&&html`<section><h2>${title}</h2>\n${body2}</section>\n`,errors=failed.changes.map(change=>lineOf(change,html`<div class="muted">${change.error}.</div>`)),body=html`<header><h1>${headline}</h1>
${verdict.map(line=>html`<p>${prose(line)}</p>`)}<p class="muted">${periodOf(replay)}</p>
${replay.notes.map(note=>html`<p class="note">${prose(note)}</p>`)}</header>
<main>${[section(spoken.title,spoken.changes.length>0&&spoken.changes.map(card)),section(silent.title,list(silent.changes.map(change=>lineOf(change,asides(change))))),section(failed.title,list(errors))]}</main>`;return page(headline,body,STYLES)}function prose(text){return text.split(/`([^`]+)`/).map((part,at)=>at%2===1?html`<code>${part}</code>`:part)}function stampOf({head,date}){return html`<span class="stamp"><code>${head.slice(0,7)}</code> ${date}</span>`}function list(lines){return lines.length>
0&&html`<ul class="lines card">${lines}</ul>`}function lineOf(change,below){return html`<li>${stampOf(change)}<div>${headingOf(change)}${below}</div></li>\n`}function card(change){let stop=stopOf(change),leads=placesToCheck(change).map((lead,index,all)=>html`<article><p class="why"><code class="where">${describePlace(lead)}</code>${isFindingKind(lead.kind)&&":"} ${prose(lead.message)}.
<span class="badge ${isFindingKind(lead.kind)?"finding":"role-related"}">${lead.kind}</span></p>
${exhibitsOf(lead,all[index-1]).map(figure)}</article>\n`);return html`<details class="card" open><summary>${headingOf(change)} <span class="muted">${stampOf(change)}</span></summary>
${stop&&html`<p class="why stop">${prose(stop)}</p>`}${leads}${asides(change)}</details>\n`}function figure({caption,path,rows}){return html`<figure><figcaption>${caption}</figcaption><table class="code">${rowsOf(rows,path)}</table></figure>`}function asides(change){let lines=asidesOf(change,text=>html`<code>${text}</code>`.source).map(({topic,text})=>html`<div><b>${topic}:</b> ${new Html(text)}</div>`);return lines.length>0&&html`<div class="asides">${lines}</div>`}export{replayPage};
