import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
var pullKey=({repository,trigger})=>`${repository}-${trigger.number}`;function workKey(job){return job.trigger.kind==="command"?`${pullKey(job)}-${job.trigger.commentId}`:pullKey(job)}export{pullKey,workKey};
