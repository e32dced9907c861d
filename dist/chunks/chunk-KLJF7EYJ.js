import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{visible,visibleLines}from"./chunk-FOMLXHQN.js";function longestBacktickRun(text){return(text.match(/`+/g)??[]).reduce((longest,run)=>Math.max(longest,run.length),0)}function fenced(text,info){let fence="`".repeat(Math.max(3,longestBacktickRun(text)+1));return`${fence}${info}
${visibleLines(text)}
${fence}`}function codeSpan(text){let ticks="`".repeat(longestBacktickRun(text)+1),pad=/^[` ]|[` ]$|^$/.test(text)?" ":"";return`${ticks}${pad}${visible(text)}${pad}${ticks}`}export{fenced,codeSpan};
