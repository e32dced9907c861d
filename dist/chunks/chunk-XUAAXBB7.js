import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{decodeBytes,markedEncoding}from"./chunk-VCJMPI2V.js";var UNDECODED="\uFFFD";function textBytes(blob){let bytes=markedEncoding(blob)?Buffer.from(decodeBytes(blob)):blob;return bytes.subarray(0,8e3).includes(0)?void 0:bytes}function decodeText(bytes){return decodeBytes(bytes).replaceAll(`\r
`,`
`)}function splitLines(text){let lines=text.split(`
`);return lines.at(-1)===""&&lines.pop(),lines}export{UNDECODED,textBytes,decodeText,splitLines};
