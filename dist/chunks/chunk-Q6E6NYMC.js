import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{firstOfEachKey}from"./chunk-K4HVYLG7.js";function compare(a,b){return a.line-b.line||a.column-b.column}function replaceWord({file,line},column,word,text){return{file,from:{line,column},to:{line,column:column+word.length},text}}function applySplices(lines,splices){return splices.toSorted((a,b)=>compare(a.from,b.from)).reverse().reduce((edited,{from,to,text})=>{let before=edited[from.line-1]?.slice(0,from.column)??"",after=edited[to.line-1]?.slice(to.column)??"";return edited.toSpliced(from.line-1,to.line-from.line+1,...(before+text+after).
split(`
`))},[...lines])}function splicedText(lines,splices){let endOf=line=>lines[Math.min(line,lines.length-1)-1]?.endsWith("\r")?`\r
`:`
`,written=splices.map(one=>({...one,text:one.text.replaceAll(`
`,endOf(one.from.line))}));return applySplices(lines,written).join(`
`)}function distinctSplices(splices){return firstOfEachKey(splices,({file,from,to,text})=>JSON.stringify([file.path,from.line,from.column,to.line,to.column,text]))}function anyOverlap(splices){let sorted=splices.toSorted((a,b)=>compare(a.from,b.from));return sorted.some(({from},at)=>compare(from,sorted[at-1]?.to??from)<0)}export{compare,replaceWord,applySplices,splicedText,distinctSplices,anyOverlap};
