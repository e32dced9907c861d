import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{githubForge}from"./chunk-IGM5O5BD.js";import"./chunk-MXDU2WQL.js";import"./chunk-DG4SY2BN.js";import"./chunk-OKO356JH.js";import"./chunk-3OAGAFOR.js";import"./chunk-FOMLXHQN.js";import"./chunk-QZHJCKBD.js";export{githubForge};
