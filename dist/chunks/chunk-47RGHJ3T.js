import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function clip(text,limit){return text.length<=limit?text:`${text.slice(0,limit).replace(/[\ud800-\udbff]$/,"")}\u2026`}function plural(count,noun){return`${String(count).replace(/\B(?=(\d{3})+$)/g,",")} ${noun}${count===1?"":"s"}`}export{clip,plural};
