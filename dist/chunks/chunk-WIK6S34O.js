import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mkdtempSync,rmSync}from"node:fs";import{tmpdir}from"node:os";import{join}from"node:path";async function withScratchDir(work){let dir=mkdtempSync(join(tmpdir(),"diffhalo-"));try{return await work(dir)}finally{rmSync(dir,{recursive:!0,force:!0,maxRetries:3})}}export{withScratchDir};
