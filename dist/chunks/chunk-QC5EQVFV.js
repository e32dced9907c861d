import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{decodeBytes,markedEncoding}from"./chunk-VCJMPI2V.js";var UNDECODED="\uFFFD";function textBytes(blob){let bytes=markedEncoding(blob)?Buffer.from(decodeBytes(blob)):blob;return bytes.subarray(0,8e3).includes(0)?void 0:bytes}function decodeText(bytes){return decodeBytes(bytes).replaceAll(`\r
`,`
`)}function splitLines(text){let lines=text.split(`
`);return lines.at(-1)===""&&lines.pop(),lines}var BROKEN_NOTEBOOK="not a readable notebook",SEPARATOR="",INLINE_DATA=/(?<=;base64,)[\w+/=]{40,}/g;function isNotebook(path){return path.endsWith(".ipynb")}function notebookText(bytes){try{let{cells,metadata}=JSON.parse(decodeText(bytes)),kernel=metadata?.kernelspec?.language??metadata?.language_info?.name??"python",texts=cells.map(({cell_type,source})=>{let kind=cell_type==="code"&&/python/i.test(kernel)?"python":"text",text=[source].flat().join("").replaceAll(SEPARATOR," ").replace(INLINE_DATA,
"\u2026");return`${[SEPARATOR+kind,...splitLines(text)].join(`
`)}
`});return Buffer.from(texts.join(""))}catch{return}}function cellOpenedBy(line){return line.startsWith(SEPARATOR)?line.slice(1):void 0}function cellPlaces(lines){let place={cell:0,line:0};return lines.map(text=>(place=cellOpenedBy(text)?{cell:place.cell+1,line:0}:{cell:place.cell,line:place.line+1},place))}export{UNDECODED,textBytes,decodeText,splitLines,BROKEN_NOTEBOOK,isNotebook,notebookText,cellOpenedBy,cellPlaces};
