import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{githubForge}from"./chunk-JQVZC6BY.js";import"./chunk-MXDU2WQL.js";import"./chunk-X4Q4GNVX.js";import"./chunk-OKO356JH.js";import"./chunk-U2BF5POU.js";import"./chunk-FOMLXHQN.js";import"./chunk-QZHJCKBD.js";export{githubForge};
