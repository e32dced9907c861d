import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function lineAndPatch(line,{id,patch}){return patch?patch.length>1200?`${line}
Its patch is long: \`diffhalo fix --id ${id}\` applies it.`:`${line}
${patch.replaceAll(`\r
`,`
`).slice(0,-1)}`:line}export{lineAndPatch};
