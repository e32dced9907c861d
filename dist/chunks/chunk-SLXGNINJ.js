import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function describePlace({path,line,cell}){return`${path}${cell?`, cell ${cell}`:""}:${line}`}export{describePlace};
