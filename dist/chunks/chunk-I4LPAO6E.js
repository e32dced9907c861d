import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var UNSEEN=/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;function spelt(character){let escaped=JSON.stringify(character).slice(1,-1);return escaped===character?`\\u${character.charCodeAt(0).toString(16).padStart(4,"0")}`:escaped}function visible(text){return text.replace(UNSEEN,spelt)}function visibleLines(text){return text.replace(UNSEEN,character=>character===`
`||character==="	"?character:spelt(character))}function visibleJson(value){return visibleLines(`${JSON.stringify(value,null,2)}
`)}function logLine(text){return visible(text).replace(/##(?=(?:vso)?\[)/g,"## ").replace(/^(?=\s*::)/,"./")}export{visible,visibleLines,visibleJson,logLine};
