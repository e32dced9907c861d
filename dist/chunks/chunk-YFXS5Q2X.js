import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{mkdtemp,rm}from"node:fs/promises";import{tmpdir}from"node:os";import{join}from"node:path";async function withScratchDir(work){let dir=await mkdtemp(join(tmpdir(),"diffhalo-"));try{return await work(dir)}finally{await rm(dir,{recursive:!0,force:!0,maxRetries:3})}}export{withScratchDir};
