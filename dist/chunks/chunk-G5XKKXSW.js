import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{gitFailure}from"./chunk-FPWSMHRR.js";var MAX_FILE_BYTES=4*2**20,NEWLINE=10;async function blobSizes(git,oids){if(oids.length===0)return new Map;let args=["cat-file","--batch-check","--buffer"],outcome=await git.attempt(args,{input:`${oids.join(`
`)}
`}),listing=outcome.status===0?outcome:await git.attempt([...args,"--batch-all-objects","--unordered"]);if(listing.status!==0)throw gitFailure(args,listing);let rows=listing.stdout.toString().matchAll(/^(\w+) blob (\d+)$/gm);return new Map(Array.from(rows,([,oid="",size])=>[oid,Number(size)]))}async function readBlobs(git,oids,room,onBlob){if(oids.length===0)return;let[header,filled,done,left]=["",0,0,room],blob,onOutput=(chunk,stop)=>{for(let at=0;at<chunk.length;){if(!blob){let end=chunk.indexOf(
NEWLINE,at);if(header+=chunk.toString("latin1",at,end<0?void 0:end),end<0)return;let size=Number(/^blob (\d+)$/.exec(header)?.[1]??1/0);if(size>Math.min(MAX_FILE_BYTES,left))return stop();blob=Buffer.allocUnsafe(size+1),[header,filled,left,at]=["",0,left-size,end+1]}let copied=chunk.copy(blob,filled,at);if(at+=copied,filled+=copied,filled<blob.length)return;onBlob(oids[done++],blob.subarray(0,-1)),blob=void 0}},args=["cat-file","--batch=%(objecttype) %(objectsize)","--buffer"],outcome=await git.
attempt(args,{input:`${oids.join(`
`)}
`,onOutput});return done<oids.length?gitFailure(args,outcome):void 0}export{MAX_FILE_BYTES,blobSizes,readBlobs};
