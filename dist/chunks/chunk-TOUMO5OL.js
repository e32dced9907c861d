import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{placesToCheck}from"./chunk-JF4CBVVR.js";import{logLine}from"./chunk-K4LU73UU.js";function placeLines(result){return placesToCheck(result).map(({kind,path,line,cell,message})=>logLine(`${path}:${line}: ${cell?`in cell ${cell}: `:""}${message} [${kind}]`)).map(line=>`${line}
`).join("")}export{placeLines};
